"""What one game adds to the statistics."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from domain.actors import Operator
from domain.analysis import TURNS, ActorKind
from domain.colors import clockwise
from domain.table.actor_kinds import with_actor_kinds
from domain.table.events import EVENTS, BotTookOver, GameFinished, GameStarted
from domain.table.evolve import fold
from domain.table.state import Table
from projections.commits import Commit

SIMULATION = "SIMULATION"  # a source, like each ActorKind
WIN = 12  # parts, so that two, three or four seats can share one exactly


class Measure(StrEnum):
    """Those that all games share. Each game names its own beside them."""

    GAMES = "games"  # by STARTED, or by status and reason
    LENGTH_IN_TURNS = "length in turns"
    LENGTH_IN_MINUTES = "length in minutes"
    MILLISECONDS = "milliseconds"
    TABLES = "tables"  # by size
    WINS = "wins"  # by size and starting position, in parts
    RECORD = "record"  # a player's, by visibility and PLAYED or WON
    RIVALS = "rivals"  # a player's, by visibility, rival, and 1, 0 or -1 for ahead, level or behind


class Counted(NamedTuple):
    source: str
    measure: str
    key: tuple[str | int, ...] = ()
    player: str = ""


class GameStart(NamedTuple):
    table: Table
    at: datetime
    source: str


def start_of(commits: Sequence[Commit]) -> GameStart | None:
    table = None
    for commit in commits:
        table = fold(table, commit.events)
        if any(isinstance(event, GameStarted) for event in commit.events):
            return GameStart(table, commit.at, _source(commits[0], table))
    return None


def counts_at_start(start: GameStart) -> Counter[Counted]:
    return Counter([Counted(start.source, Measure.GAMES, ("STARTED",))])


def counts_at_end(
    start: GameStart, commits: Sequence[Commit], material: object
) -> Counter[Counted]:
    table, last = start.table, commits[-1].events[-1]
    turns, counts = _own_counts(start, commits, material)
    status = "FINISHED" if isinstance(last, GameFinished) else "ABORTED"
    counts[Counted(start.source, Measure.GAMES, (status, last.reason))] = 1  # type: ignore[attr-defined]
    if isinstance(last, GameFinished):
        events = (event for commit in commits for event in commit.events)
        table = fold(table, [*(event for event in events if isinstance(event, BotTookOver)), last])
        source = _source(commits[0], table)
        milliseconds = round((commits[-1].at - start.at).total_seconds() * 1000)
        counts[Counted(source, Measure.LENGTH_IN_TURNS, (turns,))] = 1
        counts[Counted(source, Measure.LENGTH_IN_MINUTES, (milliseconds // 60_000,))] = 1
        counts[Counted(source, Measure.MILLISECONDS)] = milliseconds
        counts.update(_wins(table, source) + _records(table, source))
    return counts


def _own_counts(
    start: GameStart, commits: Sequence[Commit], material: object
) -> tuple[int, Counter[Counted]]:
    """The number of turns, and what the game itself counts. Its moves need not be folded."""
    increments = start.table.game.analysis.increments
    counts: Counter[Counted] = Counter()
    if increments is None:
        return _turns_begun(commits), counts
    turns, log = 0, with_actor_kinds(commit.events for commit in commits)
    for increment, count in Counter(increments(start.table.options, log, material)).items():
        if increment.measure == TURNS:
            turns += count
        else:
            source = SIMULATION if start.source == SIMULATION else increment.actor_kind
            counts[Counted(source, increment.measure, increment.key)] += count
    return turns, counts


def _turns_begun(commits: Sequence[Commit]) -> int:
    """The turns in which one of the game's own events happened. It has to fold every move."""
    table, begun = None, set()
    for event in (event for commit in commits for event in commit.events):
        if table and table.play and not isinstance(event, EVENTS):
            begun.add((table.play.turns.rounds_completed, table.play.turns.current))
        table = fold(table, [event])
    return len(begun)


def _source(first: Commit, table: Table) -> str:
    if isinstance(first.actor, Operator):
        return SIMULATION
    return ActorKind.BOT if any(seat.is_bot for seat in table.seats) else ActorKind.PERSON


def _wins(table: Table, source: str) -> Counter[Counted]:
    assert table.play is not None
    order = clockwise(table.colors, start=table.play.turns.starter)
    winners = [place for place, color in enumerate(order, start=1) if table.ranks[color] == 1]
    counts = Counter([Counted(source, Measure.TABLES, (len(order),))])
    for place in winners:
        counts[Counted(source, Measure.WINS, (len(order), place))] = WIN // len(winners)
    return counts


def _records(table: Table, source: str) -> Counter[Counted]:
    """A player with several seats has the best of their ranks."""
    ranks = {
        player: min(table.ranks[color] for color in table.colors_of(player))
        for player in {seat.player for seat in table.seats}
    }
    visibility = table.terms.visibility
    counts: Counter[Counted] = Counter()
    for player, rank in ranks.items():
        counts[Counted(source, Measure.RECORD, (visibility, "PLAYED"), player)] = 1
        counts[Counted(source, Measure.RECORD, (visibility, "WON"), player)] = int(rank == 1)
    for player, rival in permutations(ranks, 2):
        outcome = (ranks[player] < ranks[rival]) - (ranks[player] > ranks[rival])
        counts[Counted(source, Measure.RIVALS, (visibility, rival, outcome), player)] = 1
    return counts
