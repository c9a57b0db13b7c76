"""Another game for the same players. All who ask reach one table, which starts when all have.

If that table is called off, whoever asks next opens another. Each attempt's id is derived from the
finished game's, so replicas agree on it without a lock.
"""

from collections.abc import Sequence

from domain.actors import PlayerId
from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import AddBot, Create, Join
from domain.table.events import Rematch
from domain.table.seating import MAX_NICKNAME_LENGTH
from domain.table.state import Status, Table
from infra.eventlog.typed_texts import TypedTexts
from projections.history import History
from projections.runner import Runner
from services.lobby.creation import TableCreation
from services.play.commands import CommandRequest, Commands
from services.play.views import GameView, Update
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.streams.histories import Histories

MAX_ATTEMPTS = 20

_HOST_FIRST = Refusal.not_allowed(
    "REMATCH_HOST_FIRST", "The host must be the first to ask for this rematch. Wait."
)
_NO_SEAT = Refusal.wrong_phase(
    "REMATCH_WENT_AHEAD", "This rematch has gone ahead without you. Create another game."
)
_CALLED_OFF = Refusal.wrong_phase(
    "REMATCH_CALLED_OFF", f"This rematch was called off {MAX_ATTEMPTS} times. Create another game."
)


class Rematches:
    def __init__(
        self,
        histories: Histories[Table],
        creation: TableCreation,
        commands: Commands,
        typed_texts: TypedTexts,
        game_list: Runner,
    ) -> None:
        self._histories = histories
        self._creation = creation
        self._commands = commands
        self._typed_texts = typed_texts
        self._game_list = game_list

    async def find(self, game_id: str) -> History[Table]:
        (rematch,) = await self.find_each([game_id])
        return rematch

    async def find_each(self, game_ids: Sequence[str]) -> list[History[Table]]:
        """The rematch of each: empty until somebody asks, and aborted if no attempt is left."""
        firsts = await self._histories.read_each([self._id_of(game, 0) for game in game_ids])
        found: dict[str, History[Table]] = dict(zip(game_ids, firsts, strict=True))
        # Attempts are read two, four, eight... at a time, as nearly all games need only the first.
        attempts = range(1, 3)
        while attempts and (games := [game for game in found if _is_called_off(found[game])]):
            wanted = [(game, self._id_of(game, attempt)) for game in games for attempt in attempts]
            later = await self._histories.read_each([table_id for _, table_id in wanted])
            for (game, _), history in zip(wanted, later, strict=True):
                if _is_called_off(found[game]):
                    found[game] = history
            attempts = range(attempts.stop, min(2 * attempts.stop + 1, MAX_ATTEMPTS))
        return [found[game] for game in game_ids]

    async def ask(self, player: PlayerId, game_id: str) -> Update | Refusal:
        """Each step does only what is missing, so asking again is harmless."""
        old = await self._histories.read(game_id) if is_id(game_id) else None
        if old is None or not old.steps or not old.state.is_open_to(player):
            return NO_SUCH_GAME
        if not old.state.has_member(player):
            return Refusal.not_allowed(
                "REMATCH_PLAYERS_ONLY", "Only those who played can ask for a rematch."
            )
        if old.state.organizer:
            return Refusal.not_allowed(
                "REMATCH_OF_ORGANIZED_GAME", "The next game comes from its lesson or tournament."
            )
        if old.state.status is not Status.FINISHED:
            return Refusal.wrong_phase(
                "REMATCH_NEEDS_FINISHED_GAME",
                "Only a finished game has a rematch. Play it to its end.",
            )
        while not _is_called_off(new := await self.find(game_id)):
            version = new.version
            refusal = await self._sit(old, new, player)
            if not _is_called_off(new):  # or its host has left meanwhile
                return refusal or Update(version, GameView(new, player))
        return _CALLED_OFF

    def _id_of(self, game_id: str, attempt: int) -> str:
        source = f"rematch:{game_id}:{attempt}" if attempt else f"rematch:{game_id}"
        return self._creation.game_id_for(source.encode())

    async def _sit(
        self, old: History[Table], new: History[Table], player: PlayerId
    ) -> Refusal | None:
        if not new.steps and (refusal := await self._open(new.stream_id, old, player)):
            return refusal
        for command in await self._seating(old, new.state, player):
            outcome = await self._commands.execute(
                CommandRequest(player, new.stream_id, command, is_invited=True)
            )
            if isinstance(outcome, Refusal) and command.color not in new.state.colors:
                return outcome
        if new.state.status is Status.OPEN:
            await self._game_list.freshen()  # where a game that starts looks for wishes to end
        return None if new.state.has_member(player) else _NO_SEAT

    async def _open(self, game_id: str, old: History[Table], player: PlayerId) -> Refusal | None:
        table = old.state
        if table.options.has_game_master and player != table.host:
            return _HOST_FIRST
        people = {seat.color: seat.player for seat in table.seats if seat.bot_level is None}
        material = table.material
        command = Create(
            options=table.options,
            material_id=material.id if material else None,
            material_hash=material.hash if material and table.options.refers_to_material else None,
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
                if nickname and not is_name(nickname, MAX_NICKNAME_LENGTH):
                    nickname = None  # release 1 took names that draw nothing
                commands.append(
                    Join(seat.color, extra_seat=True, nickname=nickname, is_program=seat.is_program)
                )
        return commands


def _is_called_off(rematch: History[Table]) -> bool:
    return bool(rematch.steps) and rematch.state.status is Status.ABORTED
