"""Decides a logged command again, for `tablee verify`.

Blocks, bans and presence are not in the log. So a pairing is checked to be sound, not the best.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime

from domain.actors import BOT_LEVELS, Actor, Bot, Matchmaker, Person
from domain.aggregate import Decided, Discrepancy, compare
from domain.game import Event
from domain.table.organized import TableSetup
from domain.tournament import commands, progress
from domain.tournament import events as logged
from domain.tournament.creation import decide_create
from domain.tournament.progress import NOT_DUE, Task
from domain.tournament.state import Tournament

_TIMED_TASKS = (Task.START, Task.WAIT, Task.CALL_END, Task.FINISH)


def audit(
    before: Tournament | None,
    actor: Actor,
    events: Sequence[Event],
    at: datetime,
    scores: Mapping[int, logged.GameScored],
) -> Discrepancy:
    """`scores` has what each table's own game gives, if it has ended."""
    decisions: list[Decided] = [NOT_DUE]
    match before, actor, events[0]:
        case None, _, logged.TournamentCreated(host, plan, options, terms, material):
            if actor == Person(host) or (actor == Matchmaker() and plan.series):
                decisions = [decide_create(plan, TableSetup(options, terms, material), host, at)]
        case Tournament(), Person(player) | Bot(player), event:
            tried = _commands(event, is_program=isinstance(actor, Bot))
            decisions = [commands.decide(before, command, player) for command in tried]
        case Tournament(), Matchmaker(), _:
            decisions = _by_server(before, events, at, scores)
    findings = [compare(events, decided) for decided in decisions]
    return next((finding for finding in findings if finding.fault is None), findings[0])


def _commands(event: Event, *, is_program: bool) -> list[commands.Command]:
    """The log does not say which of these was sent, and any of them is legal."""
    match event:
        case logged.EntrantJoined(bot) | logged.EntrantReturned(bot) if bot in BOT_LEVELS:
            return [commands.AddBot(BOT_LEVELS[bot])]
        case logged.EntrantJoined() | logged.EntrantReturned():
            return [commands.Join(is_program), commands.Join(is_program, has_lost_seat=True)]
        case logged.EntrantLeft():
            return [commands.Leave()]
        case logged.EntrantRemoved(entrant):
            return [commands.Remove(entrant)]
    return [commands.Start(), commands.End(), commands.StopRepeating()]


def _by_server(
    before: Tournament,
    events: Sequence[Event],
    at: datetime,
    scores: Mapping[int, logged.GameScored],
) -> list[Decided]:
    tables = [event.table for event in events if isinstance(event, logged.GameScored)]
    scored = progress.decide_scores(before, [scores[index] for index in tables if index in scores])
    match events[0]:
        case logged.GameScored():
            return [scored]
        case logged.TablesOpened(count):
            return [[*progress.decide_opened(before, count), *scored]]
        case logged.TablesPaired() as paired:
            return [progress.decide_pairing(before, paired, at)]
        case logged.EntrantDropped():
            gone = [event.player for event in events if isinstance(event, logged.EntrantDropped)]
            return [progress.decide_drops(before, gone)]
        case logged.NextOpened(next_id):
            return [progress.decide_next(before, next_id)]
    return [
        *(progress.decide_due(before, task, at) for task in _TIMED_TASKS),
        progress.decide_next(before, None),
        commands.decide(before, commands.End(), before.host),  # when its host is erased
    ]
