"""Decides a logged command again. If the log is honest, the same events come out."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from domain.actors import Actor, Bot, Clock, Matchmaker, Operator, Person, PlayerId
from domain.aggregate import Decided, Discrepancy, compare
from domain.analysis import Evidence
from domain.colors import Color
from domain.game import Event, Options
from domain.refusals import Refusal
from domain.table import events as logged
from domain.table.commands import (
    AddBot,
    Command,
    Create,
    End,
    Join,
    Leave,
    Pause,
    Remove,
    Resume,
    Start,
)
from domain.table.creation import Material, decide_create
from domain.table.decide import decide
from domain.table.ending import with_consequences
from domain.table.events import AbortReason, GameAborted, GameCreated, RulesPinned, SeatTaken
from domain.table.evolve import fold
from domain.table.hosting import started
from domain.table.organized import (
    Directive,
    HandToBot,
    MoveSeat,
    PassTurn,
    Sitter,
    decide_directive,
    decide_organized,
)
from domain.table.state import Table
from domain.table.timeouts import decide_timeout
from domain.table.versions import Versions
from domain.table.view import Viewpoint

_NOT_THEIRS = Refusal.not_allowed("INVALID_LOG", "Its sender has no command that gives it.")


def audit(
    before: Table | None,
    actor: Actor,
    events: Sequence[Event],
    material: object,
    evidence: Evidence[Any],
) -> Discrepancy:
    if before is None:
        return _best(events, _openings(actor, events, material))
    if isinstance(actor, Matchmaker) and before.organizer:
        directives = _directives(before, events[0])
        return _best(events, (decide_directive(before, each, material) for each in directives))
    if not isinstance(actor, Person | Bot):
        return compare(events, _by_the_server(before, actor, events[0], material))
    if not isinstance(events[0], logged.EVENTS):
        return _audit_move(before, actor.player, events, material, evidence)
    if isinstance(events[0], SeatTaken):
        return compare(events, _seating(before, actor.player, events[0], material))
    commands = _table_commands(before, events[0])
    return _best(events, (decide(before, command, actor.player, material) for command in commands))


def _audit_move(
    before: Table,
    player: PlayerId,
    events: Sequence[Event],
    material: object,
    evidence: Evidence[Any],
) -> Discrepancy:
    replay_move = before.game.analysis.replay_move
    if replay_move is None:
        moves = before.rules.legal_moves(before.play) if before.play else ()
        return _best(events, (decide(before, move, player, material) for move in moves))
    replayed = replay_move(events[0], evidence)
    if replayed is None:
        return compare(events, _NOT_THEIRS)
    decided = decide(before, replayed.move, player, material)
    if replayed.on_trust and not isinstance(decided, Refusal):
        # What a spectator may not know of it is taken on trust. All that follows is not.
        seen = Viewpoint(before, None).event
        if seen(decided[0]) == seen(events[0]):
            decided = with_consequences(before, [events[0]], before.kit(material))
    return compare(events, decided)._replace(on_trust=replayed.on_trust)


def _table_commands(table: Table, first: Event) -> list[Command]:
    """The log does not say which of these was sent, and any of them is legal."""
    match first:
        case logged.GameStarted():
            return [Start(color) for color in (None, *table.colors)]
        case logged.SeatFreed(color, removed=True):
            return [Remove(color)]
        case logged.GamePaused():
            return [Pause()]
        case logged.GameResumed():
            return [Resume()]
        case logged.GameFinished():
            return [End()]
        case _:
            return [Leave(color) for color in (None, *table.colors)]


def _directives(table: Table, first: Event) -> list[Directive]:
    match first:
        case logged.TurnTimedOut():
            return [PassTurn(color) for color in table.waiting_for]
        case logged.BotTookOver(color):
            return [HandToBot(color)]
        case logged.SeatMoved(color, player):
            return [MoveSeat(color, player)]
        case _:
            return [Pause(), Resume(), End()]


def _seating(table: Table, player: PlayerId, seat: SeatTaken, material: object) -> Decided:
    join = Join(seat.color, extra_seat=True, is_program=seat.is_program)
    command = AddBot(seat.bot_level, seat.color) if seat.bot_level else join
    decided = decide(table, command, player, material)
    if isinstance(decided, Refusal):
        return decided
    taken = _as_given(decided[0], seat)
    starts_a_rematch = len(decided) > 1
    return [taken, *(_start(fold(table, [taken]), None, material) if starts_a_rematch else ())]


def _as_given(decided: Event, seat: SeatTaken) -> Event:
    """A player's entropy and nickname are theirs to choose, and are not kept."""
    assert isinstance(decided, SeatTaken)
    return replace(decided, entropy_digest=seat.entropy_digest, has_nickname=seat.has_nickname)


def _start(table: Table, first: Color | None, material: object) -> list[Event]:
    return with_consequences(table, [started(table, first)], table.kit(material))


def _openings(actor: Actor, events: Sequence[Event], material: object) -> Iterator[Decided]:
    """A host opens a table and may sit. The server also fills it and starts it."""
    created = events[0]
    if not isinstance(created, GameCreated) or created.seed is None:
        yield Refusal.invalid("INVALID_LOG", "A game begins with GameCreated and its seed.")
        return
    host = actor.player if isinstance(actor, Person | Bot) else None
    pinned = Material(created.material, material, is_private=False) if created.material else None
    table_versions = (pin.table_rules_version for pin in events if isinstance(pin, RulesPinned))
    versions = Versions(next(table_versions, 1), created.rules_version)
    if created.organizer and isinstance(actor, Matchmaker):
        sitters = [
            seat.bot_level or Sitter(seat.player, seat.is_program, seat.pupil)
            for seat in events
            if isinstance(seat, SeatTaken)
        ]
        command = replace(_create(created), organizer=created.organizer)
        yield decide_organized(command, created.host, sitters, created.seed, pinned, versions)
        return
    opened = decide_create(_create(created), host, created.seed, pinned, versions)  # type: ignore[arg-type]
    if isinstance(opened, Refusal):
        yield opened
        return
    for seat in takewhile(lambda event: isinstance(event, SeatTaken), events[len(opened) :]):
        assert isinstance(seat, SeatTaken)
        player = host or seat.player
        seated = _seating(replace(fold(None, opened), host=player), player, seat, material)
        if isinstance(seated, Refusal):
            yield seated
            return
        opened += seated
    yield opened
    table = fold(None, opened)
    if host is None and len(table.seats) > 1:
        named = table.colors if isinstance(actor, Operator) else ()
        yield from (opened + _start(table, first, material) for first in (None, *named))


def _create(created: GameCreated[Options]) -> Create:
    terms = created.terms
    return Create(
        options=created.options,
        max_players=terms.max_players,
        visibility=terms.visibility,
        rated=terms.rated,
        turn_seconds=terms.turn_seconds,
        takeover=terms.takeover,
        allows_programs=terms.allows_programs,
        sit=False,
        seed=created.seed.hex() if created.seed and terms.seeded else None,
        rematch=created.rematch,
    )


def _by_the_server(table: Table, actor: Actor, first: Event, material: object) -> Decided:
    if table.has_ended:
        return Refusal.wrong_phase("GAME_ENDED", "The game had ended.")
    match actor, first:
        case Clock(), logged.TurnTimedOut() if table.deadline:
            return decide_timeout(table, material)
        case Clock(), logged.ClockExtended() if table.deadline:
            return [first]
        case Clock(), GameAborted(AbortReason.IDLE):
            return [first]
        case Operator(), GameAborted(AbortReason.OPERATOR | AbortReason.MATERIAL_ERASED):
            return [first]
        case _:
            return _NOT_THEIRS


def _best(events: Sequence[Event], candidates: Iterator[Decided]) -> Discrepancy:
    """No fault if one of the candidates has none, or else the fault of the closest."""
    findings = []
    for decided in candidates:
        findings.append(compare(events, decided))
        if findings[-1].fault is None:
            return findings[-1]
    return max(findings or [compare(events, _NOT_THEIRS)], key=lambda finding: finding.offset)
