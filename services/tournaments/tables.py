"""Opens and ends a tournament's tables, and takes their results. All of it is safe to repeat."""

import asyncio
from collections.abc import Callable, Sequence

import structlog

from domain.actors import PlayerId
from domain.refusals import Refusal
from domain.table.commands import End
from domain.table.events import Organizer, OrganizerKind
from domain.table.organized import Sitter
from domain.table.state import Table
from domain.tournament.events import GameScored
from domain.tournament.progress import decide_opened, decide_scores
from domain.tournament.scoring import score
from domain.tournament.state import PairedTable, Tournament
from projections.history import History
from services.lobby.organized_tables import OrganizedTables
from services.moderation.actions import known_refusal
from services.play.organizers import Role
from services.streams.committer import Committed
from services.tournaments.names import TournamentNames
from services.tournaments.repository import TournamentRepository

log = structlog.get_logger()

# Together they take one turn of the event loop, which other games' moves wait for.
TABLES_AT_ONCE = 20
TABLES_PER_COMMAND = 100


class TournamentTables:
    """It is also the `OrganizerService` of those tables."""

    def __init__(
        self, repository: TournamentRepository, organized: OrganizedTables, names: TournamentNames
    ) -> None:
        self._repository = repository
        self._organized = organized
        self._names = names

    def game_id(self, tournament_id: str, table_index: int) -> str:
        return self._organized.id_of(_organizer(tournament_id), str(table_index))

    async def open_some(self, tournament_id: str, tournament: Tournament) -> None:
        first = tournament.tables_opened
        count = min(first + TABLES_PER_COMMAND, len(tournament.tables))
        voided: list[GameScored] = []
        for some in _batches([tournament.tables[index] for index in range(first, count)]):
            opened = await asyncio.gather(
                *(self._open(tournament_id, tournament, it) for it in some)
            )
            voided += filter(None, opened)
        await self._repository.record(
            tournament_id, lambda now, _: [*decide_opened(now, count), *decide_scores(now, voided)]
        )

    async def _open(
        self, tournament_id: str, tournament: Tournament, table: PairedTable
    ) -> GameScored | None:
        """A table that can never open counts as aborted, or it would hold the round for ever."""
        entrants = [tournament.entrants[index] for index in table.entrants]
        sitters = [
            each.bot_level or Sitter(each.player, tournament.is_for_bots) for each in entrants
        ]
        outcome = await self._organized.open(
            _organizer(tournament_id), str(table.index), tournament.setup, sitters
        )
        if refusal := known_refusal(outcome):
            log.warning("A table cannot open", tournament=tournament_id, reason=refusal.reason)
            return GameScored(table.index, None)
        return None

    async def end(self, tournament_id: str, tables: Sequence[PairedTable]) -> Refusal | None:
        """As they stand. One that has ended already keeps its result."""
        outcomes: list[Committed[Table] | Refusal] = []
        for some in _batches(tables):
            ending = (self._organized.direct(table.game_id, End()) for table in some)
            outcomes += await asyncio.gather(*ending)
        ended = [outcome.history for outcome in outcomes if isinstance(outcome, Committed)]
        await self.on_games_ended(tournament_id, ended)
        return next(filter(None, map(known_refusal, outcomes)), None)

    async def on_games_ended(self, organizer_id: str, games: Sequence[History[Table]]) -> None:
        def decide(tournament: Tournament, _now: object) -> list[GameScored]:
            running = {table.game_id: table.index for table in tournament.running_tables}
            scores = [
                score(index, [step.state for step in game.steps], is_arena=tournament.is_arena)
                for game in games
                if (index := running.get(game.stream_id)) is not None
            ]
            return decide_scores(tournament, scores)

        await self._repository.record(organizer_id, decide)

    async def role_of(self, organizer_id: str, player: PlayerId) -> Role | None:
        snapshot = await self._repository.read(organizer_id)
        return Role.WATCHER if snapshot and snapshot.has_member(player) else None

    async def nickname_of(
        self, organizer_id: str, player: PlayerId, reader: Callable[[], PlayerId | None]
    ) -> str | None:
        """Only the tournament's members can see one of its private games."""
        snapshot = await self._repository.read(organizer_id)
        return await self._names.of_seat(snapshot, player, reader) if snapshot else None


def _organizer(tournament_id: str) -> Organizer:
    return Organizer(OrganizerKind.TOURNAMENT, tournament_id)


def _batches(tables: Sequence[PairedTable]) -> list[Sequence[PairedTable]]:
    return [tables[at : at + TABLES_AT_ONCE] for at in range(0, len(tables), TABLES_AT_ONCE)]
