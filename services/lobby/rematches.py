"""Another game for the same players. All who ask reach one table, which starts when all have."""

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import AddBot, Create, Join
from domain.table.events import Rematch
from domain.table.state import Status, Table
from infra.eventlog.typed_texts import TypedTexts
from projections.history import History
from services.lobby.creation import TableCreation
from services.play.commands import CommandRequest, Commands
from services.play.views import GameView, Update
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.streams.histories import Histories

_HOST_FIRST = Refusal.not_allowed(
    "REMATCH_HOST_FIRST", "The host must be the first to ask for this rematch. Wait."
)
_NO_SEAT = Refusal.wrong_phase(
    "REMATCH_WENT_AHEAD", "This rematch has gone ahead without you. Create another game."
)
_CALLED_OFF = Refusal.wrong_phase(
    "REMATCH_CALLED_OFF", "This rematch was called off. Create another game."
)


class Rematches:
    def __init__(
        self,
        histories: Histories[Table],
        creation: TableCreation,
        commands: Commands,
        typed_texts: TypedTexts,
    ) -> None:
        self._histories = histories
        self._creation = creation
        self._commands = commands
        self._typed_texts = typed_texts

    async def find(self, game_id: str) -> History[Table]:
        """The rematch of that game. It is empty until somebody has asked."""
        return await self._histories.read(self._creation.game_id_for(f"rematch:{game_id}".encode()))

    async def ask(self, player: PlayerId, game_id: str) -> Update | Refusal:
        """Each step does only what is missing, so asking again is harmless."""
        old = await self._histories.read(game_id) if is_id(game_id) else None
        if old is None or not old.steps or not old.state.is_open_to(player):
            return NO_SUCH_GAME
        if not old.state.has_member(player):
            return Refusal.not_allowed(
                "REMATCH_PLAYERS_ONLY", "Only those who played can ask for a rematch."
            )
        if old.state.status is not Status.FINISHED:
            return Refusal.wrong_phase(
                "REMATCH_NEEDS_FINISHED_GAME",
                "Only a finished game has a rematch. Play it to its end.",
            )
        new = await self.find(game_id)
        version = new.version
        if not new.steps and (refusal := await self._open(new.stream_id, old, player)):
            return refusal
        if new.state.status is Status.ABORTED:
            return _CALLED_OFF
        for command in await self._seating(old, new.state, player):
            outcome = await self._commands.execute(
                CommandRequest(player, new.stream_id, command, is_invited=True)
            )
            if isinstance(outcome, Refusal) and command.color not in new.state.colors:
                return outcome
        if not new.state.has_member(player):
            return _NO_SEAT
        return Update(version, GameView(new, player))

    async def _open(self, game_id: str, old: History[Table], player: PlayerId) -> Refusal | None:
        table = old.state
        if table.options.has_game_master and player != table.host:
            return _HOST_FIRST
        people = {seat.color: seat.player for seat in table.seats if seat.bot_level is None}
        command = Create(
            options=table.options,
            material_id=table.material.id if table.material else None,
            max_players=len(table.seats),
            visibility=table.terms.visibility,
            rated=table.terms.rated,
            turn_seconds=table.terms.turn_seconds,
            takeover=table.terms.takeover,
            allows_programs=table.terms.allows_programs,
            sit=False,
            seat=Join(
                is_program=any(own.is_program for own in map(table.seat, table.colors_of(player)))
            ),
            rematch=Rematch(old.stream_id, people),
        )
        outcome = await self._creation.create_as(game_id, player, command)
        if not isinstance(outcome, Refusal):
            return None
        # The options were valid once, so it is the material that is somebody else's.
        is_anothers = outcome.code is RefusalCode.INVALID_INPUT and player != table.host
        return _HOST_FIRST if is_anothers else outcome

    async def _seating(
        self, old: History[Table], new: Table, player: PlayerId
    ) -> list[AddBot | Join]:
        view = GameView(old, player)
        commands: list[AddBot | Join] = []
        for seat in old.state.seats:
            if seat.color in new.colors or new.status is not Status.OPEN:
                continue
            if seat.bot_level is not None and player == new.host:
                commands.append(AddBot(seat.bot_level, seat.color))
            elif seat.player == player:
                kept = view.nickname_of(seat)
                (nickname,) = await self._typed_texts.of([kept]) if kept else (None,)
                commands.append(
                    Join(seat.color, extra_seat=True, nickname=nickname, is_program=seat.is_program)
                )
        return commands
