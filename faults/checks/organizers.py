"""Each table of a lesson or a tournament opened once and ended with it, and counts once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from faults.checks.log import Postgres
from faults.checks.losses import Losses
from faults.checks.violation import Kind, Violation
from faults.organizers.record import OrganizedRecord, Score
from faults.record import Json

ENDINGS = ("LessonEnded", "TournamentFinished")
BYE_POINTS = 12

_STREAMS = """
    SELECT stream_id::text, stream_type, events FROM stream_commands
    WHERE stream_type IN ('lesson', 'tournament') ORDER BY stream_id, previous_version
"""
_TABLES = """
    SELECT game_id::text, events, EXISTS (
        SELECT FROM commands AS later WHERE later.game_id = commands.game_id
            AND later.events -> -1 ->> 'type' IN ('GameFinished', 'GameAborted')
    ) FROM commands WHERE previous_version = 0 AND events -> 0 ? 'organizer'
"""


class Table(NamedTuple):
    game_id: str
    sitters: tuple[str, ...]  # pupils, or else players
    has_ended: bool


class Organizer(NamedTuple):
    """A lesson or a tournament, with the games that name it."""

    kind: str
    events: list[Json]
    tables: list[Table]

    def all(self, event_type: str) -> list[Json]:
        return [event for event in self.events if event["type"] == event_type]

    @property
    def has_ended(self) -> bool:
        return any(event["type"] in ENDINGS for event in self.events)

    @property
    def pairings(self) -> list[Json]:
        return [table for event in self.all("TablesPaired") for table in event["tables"]]


async def read_organizers(postgres: Postgres) -> dict[str, Organizer]:
    async with postgres.transaction(isolation="repeatable_read"):
        rows, games = await postgres.fetch(_STREAMS), await postgres.fetch(_TABLES)
    found: dict[str, Organizer] = {}
    for id_, kind, events in rows:
        found.setdefault(id_, Organizer(kind, [], [])).events.extend(json.decode(events))
    for game_id, text, has_ended in games:
        created, *events = json.decode(text)
        seats = [event for event in events if event["type"] == "SeatTaken"]
        sitters = tuple(
            seat["pupil"]["id"] if "pupil" in seat else seat["player"] for seat in seats
        )
        named = created["organizer"]
        organizer = found.setdefault(named["id"], Organizer(named["kind"].lower(), [], []))
        organizer.tables.append(Table(game_id, sitters, has_ended))
    return found


def compare(
    record: OrganizedRecord, organizers: Mapping[str, Organizer], losses: Losses
) -> list[Violation]:
    """What was seen of a stream is not held against the log if a failover has cut that stream."""
    found = [
        Violation(Kind.LOST, f"{id_} was seen to end, and has not ended in the log")
        for id_ in record.ended
        if id_ not in losses.streams and not (id_ in organizers and organizers[id_].has_ended)
    ]
    for id_, organizer in organizers.items():
        told = None if id_ in losses.streams else record.standings.get(id_)
        flaws = (*misdealt(organizer), *left_running(organizer), *miscounted(organizer, told))
        found += [Violation(kind, f"{organizer.kind} {id_}: {detail}") for kind, detail in flaws]
    return found


def reported(record: OrganizedRecord, losses: Losses) -> Iterator[Violation]:
    """What teachers and hosts saw for themselves."""
    yield from (Violation(Kind.UNDIRECTED, detail) for detail in record.ignored_orders)
    yield from (Violation(Kind.STUCK, detail) for detail in record.overdue)
    for what, began_at, at in record.troubles:
        if not losses.has_failed_over(began_at, at):
            yield Violation(Kind.FAILED, what)


def misdealt(organizer: Organizer) -> Iterator[Violation]:
    dealt = [event["pupils"] for event in organizer.all("TableDealt")]
    paired = [pairing["players"] for pairing in organizer.pairings]
    wanted = Counter(map(tuple, (*dealt, *paired)))
    opened = Counter(table.sitters for table in organizer.tables)
    for sitters in sorted(wanted | opened):
        if wanted[sitters] != opened[sitters]:
            detail = f"{opened[sitters]} tables opened for {wanted[sitters]} dealt"
            yield Violation(Kind.MISDEALT, f"{detail} to {', '.join(sitters)}")


def left_running(organizer: Organizer) -> Iterator[Violation]:
    for table in organizer.tables:
        if organizer.has_ended and not table.has_ended:
            yield Violation(Kind.UNDIRECTED, f"it has ended, and game {table.game_id} has not")


def miscounted(organizer: Organizer, told: Mapping[str, Score] | None) -> Iterator[Violation]:
    """`tablee verify` compares each result with its game."""
    results = organizer.all("GameScored")
    times = Counter(result["table"] for result in results)
    for index in range(len(organizer.pairings)):
        if times[index] > 1 or (organizer.has_ended and not times[index]):
            yield Violation(Kind.MISCOUNTED, f"table {index} has {times[index]} results")
    if told is None:
        return
    scores = _scores(organizer, results)
    for player in sorted(scores.keys() | told.keys()):
        if told.get(player) != (score := scores.get(player, Score(0, 0))):
            detail = f"{player} was shown {told.get(player)}, and the results make {score}"
            yield Violation(Kind.MISCOUNTED, detail)


def _scores(organizer: Organizer, results: Sequence[Json]) -> dict[str, Score]:
    played, points, pairings = Counter[str](), defaultdict[str, int](int), organizer.pairings
    for result in results:
        if result["points"] is not None:
            for player, won in zip(
                pairings[result["table"]]["players"], result["points"], strict=True
            ):
                played[player] += 1
                points[player] += won
    for event in organizer.all("TablesPaired"):
        for player in event.get("byes", ()):
            points[player] += BYE_POINTS
    return {player: Score(played[player], total) for player, total in points.items()}
