"""Aborts a game, or voids its ratings, for a moderator or the operator."""

from domain.refusals import Refusal
from domain.table.events import AbortReason
from domain.table.state import Table
from infra.eventlog import checkpoints
from infra.stores.moderation_record import Action, ActionKind, record
from projections.history import History
from projections.ratings.folding import Ratings
from projections.ratings.voiding import void
from services.moderation.actions import Moderation
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.runtime.storage import Storage
from services.safety.authority import Authority, Order
from services.safety.reporting import everybody_in
from services.safety.stores import SafetyStores
from services.streams.histories import Histories

_NOT_RATED = Refusal.wrong_phase(
    "NO_RATINGS_TO_VOID", "This game has moved no rating, or its ratings are void already."
)


class GameActions:
    def __init__(
        self,
        stores: SafetyStores,
        authority: Authority,
        moderation: Moderation,
        histories: Histories[Table],
        storage: Storage,
    ) -> None:
        self._stores = stores
        self._authority = authority
        self._moderation = moderation
        self._histories = histories
        self._database = storage.database
        self._ratings = storage.runners[Ratings.name]

    async def abort(self, order: Order, game_id: str) -> Refusal | None:
        if isinstance(history := await self._game_for(order, game_id), Refusal):
            return history
        if refusal := await self._moderation.abort(game_id, AbortReason.OPERATOR):
            return refusal
        await self._stores.record.add(_action(ActionKind.ABORT_GAME, order, game_id))
        return None

    async def void_ratings(self, order: Order, game_id: str) -> Refusal | None:
        if isinstance(history := await self._game_for(order, game_id), Refusal):
            return history
        table = history.state
        winners = [table.seat(color).player for color, rank in table.ranks.items() if rank == 1]
        await self._ratings.catch_up()
        async with self._database.transaction() as transaction:
            position = await checkpoints.lock(transaction, self._ratings.name)
            if not await void(transaction, self._ratings.schema, position, game_id, winners):
                return _NOT_RATED
            await record(transaction, _action(ActionKind.VOID_RATINGS, order, game_id))
        return None

    async def _game_for(self, order: Order, game_id: str) -> History[Table] | Refusal:
        if refusal := await self._authority.check(order):
            return refusal
        history = await self._histories.read(game_id) if is_id(game_id) else None
        if history is None or not history.steps:
            return NO_SUCH_GAME
        if refusal := await self._authority.check_uninvolved(order, everybody_in(history)):
            return refusal
        if order.moderator is None or history.state.is_public:
            return history
        is_reported = await self._stores.reports.is_reported(order.moderator, game_id)
        return history if is_reported else NO_SUCH_GAME


def _action(kind: ActionKind, order: Order, game_id: str) -> Action:
    return Action(kind, order.reason, order.moderator, game_id=game_id)
