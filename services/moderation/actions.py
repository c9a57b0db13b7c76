"""What the operator, or the server, does to players and games against their will."""

from collections.abc import Awaitable, Callable

from domain.actors import Operator, PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import Leave
from domain.table.events import AbortReason, GameAborted
from domain.table.stages import GAME_ENDED
from domain.table.state import Table
from infra.errors import Unavailable
from projections.history import History
from services.play.commands import CommandRequest, Commands
from services.play.games import Games
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.streams.committer import Committed, Committer, Decision


class Moderation:
    def __init__(self, games: Games, commands: Commands, committer: Committer[Table]) -> None:
        self._games = games
        self._commands = commands
        self._committer = committer
        self.other_withdrawals: list[Callable[[PlayerId], Awaitable[None]]] = []

    async def withdraw(self, player: PlayerId) -> None:
        """Has them leave every game that has not ended, and first whatever would seat them anew."""
        for withdraw in self.other_withdrawals:
            await withdraw(player)
        for game_id in await self._games.unfinished_ids(player):
            known_refusal(await self._commands.execute(CommandRequest(player, game_id, Leave())))

    async def abort(self, game_id: str, reason: AbortReason) -> Refusal | None:
        async def decide(history: History[Table]) -> Decision | Refusal:
            if not history.steps:
                return NO_SUCH_GAME
            if history.state.has_ended:
                return GAME_ENDED
            return Decision(Operator(), [GameAborted(reason)])

        if not is_id(game_id):
            return NO_SUCH_GAME
        return known_refusal(await self._committer.commit(game_id, decide))


def known_refusal(outcome: Committed[Table] | Refusal) -> Refusal | None:
    """Raises if the outcome is unknown, so that work which must be done is not reported done."""
    if not isinstance(outcome, Refusal):
        return None
    if outcome.code is RefusalCode.UNAVAILABLE:
        raise Unavailable(outcome.message)
    return outcome
