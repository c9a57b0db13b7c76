"""Checks a tournament against its rules, and against its games, for `tablee verify`."""

from contextlib import suppress

from msgspec import DecodeError

from domain.actors import BOT_LEVELS
from domain.aggregate import Discrepancy
from domain.table.aggregate import TABLE
from domain.table.events import Organizer, OrganizerKind
from domain.table.state import Table
from domain.tournament.audit import audit
from domain.tournament.events import GameScored, Pairing, TablesOpened, TablesPaired
from domain.tournament.evolve import TOURNAMENT
from domain.tournament.scoring import score
from domain.tournament.state import Tournament
from infra.eventlog.event_store import EventStore, Record
from infra.postgres.database import Database
from projections.commits import Commit
from projections.history import History
from services.runtime.ids import is_id
from services.streams.verification import READ_SECONDS, Auditor

GAMES_AT_ONCE = 20


class TournamentAuditor(Auditor[Tournament]):
    aggregate = TOURNAMENT

    def __init__(self, log: Database) -> None:
        super().__init__(log)
        self._scores: dict[int, GameScored] = {}  # by table, as its own game gives it
        self._missing: set[int] = set()  # tables without the game that their pairing describes

    async def prepare(self, first: Commit) -> None:
        self._scores, self._missing = {}, set()
        organizer = Organizer(OrganizerKind.TOURNAMENT, first.stream_id)
        (records,) = await self._read(TOURNAMENT.stream_type, [first.stream_id])
        tables: list[tuple[Pairing, bool]] = []
        with suppress(DecodeError):  # reported when the replay comes to it
            for record in records:
                for event in TOURNAMENT.decode(record.events):
                    if isinstance(event, TablesPaired):
                        tables += [(pairing, event.round is None) for pairing in event.tables]
        for start in range(0, len(tables), GAMES_AT_ONCE):
            some = tables[start : start + GAMES_AT_ONCE]
            games = await self._read(TABLE.stream_type, [pairing.game_id for pairing, _ in some])
            for index, (game, (pairing, is_arena)) in enumerate(
                zip(games, some, strict=True), start
            ):
                states = _replayed(game)
                if not (states and _is_game_of(states[0], organizer, pairing)):
                    self._missing.add(index)
                elif states[-1].has_ended:
                    self._scores[index] = score(index, states, is_arena=is_arena)

    def audit(self, before: Tournament | None, commit: Commit) -> Discrepancy:
        scores = self._scores
        if before and isinstance(opened := commit.events[0], TablesOpened):
            missing = self._missing.intersection(range(before.tables_opened, opened.count))
            scores = {index: GameScored(index, None) for index in missing}  # it could not open
            if any(voided not in commit.events for voided in scores.values()):
                return Discrepancy("a table that it opened has no game with those players")
        return audit(before, commit.actor, commit.events, commit.at, scores)

    async def _read(self, stream_type: str, stream_ids: list[str]) -> list[list[Record]]:
        streams: dict[str, list[Record]] = {stream_id: [] for stream_id in stream_ids}
        async with self._log.connection(READ_SECONDS) as connection:
            after = dict.fromkeys(filter(is_id, stream_ids), 0)
            for record in await EventStore(connection, stream_type).read(after):
                streams[record.stream_id].append(record)
        return [streams[stream_id] for stream_id in stream_ids]


def _replayed(records: list[Record]) -> list[Table]:
    history = History(TABLE, "")
    with suppress(Exception):  # a forged game can crash the rules, and its own audit reports that
        for record in records:
            history.add(history.step_for(Commit.from_record(record, TABLE)))
    return [step.state for step in history.steps]


def _is_game_of(game: Table, organizer: Organizer, pairing: Pairing) -> bool:
    seated = [seat.bot_level or seat.player for seat in game.seats]
    paired = [BOT_LEVELS.get(player, player) for player in pairing.players]
    return game.organizer == organizer and seated == paired
