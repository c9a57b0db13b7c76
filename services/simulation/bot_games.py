"""One seeded game between bots, played straight on the rules."""

import hashlib
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from msgspec import Struct

from domain.actors import Actor, Bot, BotLevel, Operator
from domain.colors import Color, clockwise
from domain.game import Event, Move, Options
from domain.refusals import Refusal
from domain.table.bots import bot_move, bot_to_move, pause_seconds
from domain.table.commands import Create
from domain.table.creation import Material, decide_match
from domain.table.decide import decide
from domain.table.evolve import fold
from domain.table.state import Seat, Table
from domain.table.versions import Versions
from projections.commits import Commit
from services.simulation.policy import Policy


class Lineup(Struct, frozen=True):
    """Who plays what. With a game's number, it fixes every draw and every move."""

    options: Options
    levels: tuple[BotLevel, ...]  # the entrants, in playing order
    material: Material | None = None
    seed: int = 0
    versions: Versions | None = None  # of the rules; None is the newest
    policy: Policy | None = None  # plays in place of the first entrant


class Played(NamedTuple):
    """A command, and the table as it left it."""

    actor: Actor
    events: list[Event]
    table: Table


class BotGame(Struct, frozen=True):
    entrants: tuple[Color, ...]  # the seat of each of the lineup's levels
    commands: list[Played]

    @property
    def table(self) -> Table:
        return self.commands[-1].table

    def win_of(self, color: Color) -> float:
        """Its share of the one win, which those who tie for first split."""
        winners = [other for other, rank in self.table.ranks.items() if rank == 1]
        return (color in winners) / len(winners)

    def commits(self, game_id: str, ended_at: datetime) -> list[Commit]:
        """Timed as if the bots had paused as they do on a server."""
        commits, at = [], ended_at
        for actor, events, table in reversed(self.commands):
            if not table.has_ended:
                at -= timedelta(seconds=pause_seconds(table))
            commits.append(Commit(game_id, table.version - len(events), at, actor, tuple(events)))
        return commits[::-1]


def play(lineup: Lineup, number: int, choose: Callable[[Table, Seat], Move] = bot_move) -> BotGame:
    """The entrants take turns to start, from one number to the next."""
    seed = hashlib.sha256(f"simulation/{lineup.seed}/{number}".encode()).digest()
    entrants = _seats_of_entrants(lineup, seed, starting=number % len(lineup.levels))
    levels = dict(zip(entrants, lineup.levels, strict=True))
    commands = [_opening(lineup, [levels[color] for color in clockwise(levels)], seed)]
    content = lineup.material.content if lineup.material else None
    table = commands[0].table
    random = Random(f"policy/{lineup.seed}/{number}")
    while seat := bot_to_move(table):
        if lineup.policy and seat.color == entrants[0]:
            move = lineup.policy.move(table, seat, random, f"game {number + 1}")
        else:
            move = choose(table, seat)
        events = _accepted(decide(table, move, seat.player, content))
        table = fold(table, events)
        commands.append(Played(Bot(seat.player, levels[seat.color]), events, table))
    return BotGame(entrants, commands)


def starter_of(table: Table) -> Color:
    assert table.play is not None
    return table.play.turns.starter


def _seats_of_entrants(lineup: Lineup, seed: bytes, starting: int) -> tuple[Color, ...]:
    """The seed decides which seat starts, whoever sits there. So deal once, and then sit down."""
    table = _opening(lineup, list(lineup.levels), seed).table
    seats = clockwise(table.colors, start=starter_of(table))
    return seats[-starting:] + seats[:-starting]


def _opening(lineup: Lineup, levels: list[BotLevel], seed: bytes) -> Played:
    create = Create(lineup.options, max_players=len(levels))
    events = _accepted(decide_match(create, levels, seed, lineup.material, lineup.versions))
    return Played(Operator(), events, fold(None, events))  # the operator marks it as simulated


def _accepted(decision: list[Event] | Refusal) -> list[Event]:
    if isinstance(decision, Refusal):
        raise ValueError(f"the rules refuse a simulated command: {decision.message}")
    return decision
