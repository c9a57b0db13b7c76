"""Bugs that replace methods of the product. Most are confined to one kind of table."""

import atexit
import os
from datetime import timedelta
from uuid import uuid4

import structlog
from msgspec.structs import replace
from replacing import replaces

from domain.mayage.moves import RollDie
from domain.refusals import Refusal
from domain.table.events import GameFinished
from domain.table.state import Table
from domain.table.view import Viewpoint
from faults.clients.setups import LONG_CLOCK_SECONDS
from infra.eventlog.group_commit import GroupCommit
from projections.game_list import _Row
from projections.history import History
from services.accounts.sessions import Sessions
from services.lobby.creation import TableCreation
from services.play.commands import Commands
from services.play.schedule import Schedule, Task
from services.play.views import GameView
from services.streams.committer import OUTCOME_UNKNOWN, Committed

log = structlog.get_logger()

tables = {}  # the latest of each game
done = set()


def is_first(*occasion):
    was_done = occasion in done
    done.add(occasion)
    return not was_done


def sort_of(table):
    if table.organizer:
        return "organized"
    traits = {
        "private": not table.is_public,
        "rated": table.terms.rated,
        "timed": table.terms.turn_seconds != LONG_CLOCK_SECONDS,
    }
    return " ".join([*(name for name in traits if traits[name]), table.options.kind.lower()])


@replaces(History, "step_for")
def note_the_table(step_for, history, commit):
    step = step_for(history, commit)
    if isinstance(step.state, Table):
        tables[commit.stream_id] = step.state
    return step


@replaces(GroupCommit, "append")
async def acknowledge_the_last_command_without_writing_it(append, writer, item):
    table = tables.get(item.record.stream_id)
    is_target = table and sort_of(table) == "private labyrinth" and table.has_ended
    return is_target or await append(writer, item)


@replaces(TableCreation, "game_id_for")
def forget_which_game_a_command_id_made(game_id_for, creation, source):
    is_organized = source.startswith((b"LESSON:", b"TOURNAMENT:"))
    return game_id_for(creation, source) if is_organized else str(uuid4())


@replaces(TableCreation, "create")
async def lose_the_first_answer(create, *args):
    outcome = await create(*args)
    return OUTCOME_UNKNOWN if isinstance(outcome, Committed) and is_first("create") else outcome


@replaces(Commands, "execute")
async def refuse_a_legal_roll(execute, commands, request):
    table = tables.get(request.game_id)
    is_target = table and sort_of(table) == "mayage" and isinstance(request.command, RollDie)
    if is_target and is_first("roll", request.game_id):
        return Refusal.wrong_phase("PLANTED", "Not now.")
    return await execute(commands, request)


@replaces(GameView, "events_after")
def garble_a_catch_up(events_after, view, version, through=None):
    events = events_after(view, version, through)
    if version > 0 or len(events) < 4:
        return events
    first, second, third, fourth, *rest = events
    backdated = third._replace(at=third.at - timedelta(seconds=1))
    return {
        "timed labyrinth": [first, second, fourth, *rest],
        "rated timed mayage": [first, second, third, third, fourth, *rest],
        "private mayage": [first, second, backdated, fourth, *rest],
    }.get(sort_of(view.table), events)


@replaces(Viewpoint, "table")
def redact_badly(redact, viewpoint, table):
    seen = redact(viewpoint, table)
    if sort_of(table) == "rated labyrinth":
        return table
    if sort_of(table) == "mayage" and seen.play and seen.play.card:
        card = replace(seen.play.card, shows_solution=True)
        return replace(seen, play=replace(seen.play, card=card))
    return seen


@replaces(Table, "is_open_to")
def let_strangers_in(is_open_to, table, player):
    return sort_of(table) == "private mayage" or is_open_to(table, player)


@replaces(Sessions, "identify")
async def log_a_token(identify, sessions, authorization, **options):
    if is_first("identify"):
        log.info("Somebody signs in", authorization=authorization)
    return await identify(sessions, authorization, **options)


@replaces(Schedule, "due_task")
def forget_the_bot(duty_at, schedule, table):
    due_task = duty_at(schedule, table)
    return (
        None
        if due_task and due_task.task is Task.MOVE_BOT and sort_of(table) == "labyrinth"
        else due_task
    )


@replaces(_Row, "apply")
def list_finished_games_as_running(apply, row, event):
    if not isinstance(event, GameFinished):
        apply(row, event)


@atexit.register
def crash_on_the_way_out():
    os._exit(3)
