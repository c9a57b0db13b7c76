"""Each check, on a record and a log that agree, and on the smallest ways in which they may not."""

import json
from array import array
from base64 import b64encode
from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from msgspec.structs import replace

from faults.checks import commands, limits, progress, projections, secrets, times, watchers
from faults.checks.log import Row, key_of
from faults.checks.losses import NO_LOSS, Cut, Loss
from faults.checks.violation import Kind
from faults.record import READ_AGAIN, Disclosure, GameRecord, Outcome, Record, Sent, Until, Watch


def at(second):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=second)


def row(version, event_type, actor="clock", key=None, **fields):
    return Row(version - 1, version, at(version), actor, key, [{"type": event_type, **fields}])


ASKED = Sent(
    "rollDie", "ann", "roll", seen_version=1, due_at=0, first_replica=0, last_tried_at=at(1)
)
STREAM = [
    row(1, "GameStarted"),
    row(2, "DieRolled", "person", key_of(ASKED), die=4),
    row(3, "ChallengeResolved", card={"draw": 7}),
    row(4, "GameFinished"),
]
ROLL = replace(ASKED, outcome=Outcome.ACCEPTED, version=2, events=STREAM[1].fingerprints())
EVENTS = [each.fingerprints()[0] for each in STREAM]
SEED = bytes(range(100, 132))


def kinds(check, stream=STREAM, loss=NO_LOSS, **record):
    return [violation.kind for violation in check(GameRecord("a game", **record), stream, loss)]


def watch(*versions, **fields):
    events = array("q", [EVENTS[version - 1] for version in versions])
    return Watch("ann", array("q", versions), events, **fields)


def test_a_command_that_is_in_the_log_as_it_was_acknowledged_is_sound():
    for check in (commands.lost, commands.unasked, commands.failed):
        assert kinds(check, commands=[ROLL, ROLL]) == []


@pytest.mark.parametrize(
    "in_its_place",
    [
        [],
        [STREAM[1]._replace(key=b"another's")],
        [STREAM[1]._replace(version=3)],
        [STREAM[1]._replace(at=at(2.000001))],
        [STREAM[1]._replace(events=[{"type": "DieRolled", "die": 5}])],
    ],
)
def test_a_command_is_lost_unless_the_log_has_just_what_was_acknowledged(in_its_place):
    assert kinds(commands.lost, [STREAM[0], *in_its_place], commands=[ROLL]) == [Kind.LOST]


def test_a_copy_of_a_command_is_found_although_it_has_no_id():
    stream = [*STREAM[:2], row(3, "DieRolled", "person", die=4)]
    assert kinds(commands.unasked, stream, commands=[ROLL]) == [Kind.TWICE]


@pytest.mark.parametrize("outcome", [Outcome.ERROR, Outcome.UNANSWERED, Outcome.REFUSED])
def test_a_command_fails_if_it_was_applied_and_its_sender_was_never_told_so(outcome):
    assert kinds(commands.failed, commands=[replace(ASKED, outcome=outcome)]) == [Kind.FAILED]


def test_a_refusal_is_right_only_if_another_command_came_first():
    late = replace(ASKED, command_id="late", outcome=Outcome.REFUSED)
    assert kinds(commands.failed, commands=[late]) == []
    assert kinds(commands.failed, STREAM[:1], commands=[late]) == [Kind.FAILED]


def test_a_command_fails_if_it_is_accepted_and_then_refused():
    again = replace(ASKED, seen_version=2, outcome=Outcome.REFUSED)
    assert kinds(commands.failed, commands=[ROLL, again]) == [Kind.FAILED]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({}, []),
        ({"tries": 1}, [Kind.FAILED]),
        ({"expects_version": True}, [Kind.FAILED]),
        ({"last_tried_at": at(3)}, [Kind.FAILED]),
    ],
)
def test_a_refused_command_may_be_in_the_log_only_as_an_unpinned_copy_that_came_late(change, found):
    overtaken = replace(ASKED, seen_version=0, outcome=Outcome.REFUSED, tries=2)
    refused = replace(overtaken, **change)
    assert kinds(commands.failed, commands=[refused]) == found
    assert commands.applied_after_refusal(GameRecord("a game", commands=[refused]), STREAM) == 1


def test_a_watcher_that_saw_each_event_once_and_in_order_is_sound():
    assert kinds(watchers.misdelivered, watches=[watch(1, 2, 3, 4)]) == []


@pytest.mark.parametrize(
    "flawed",
    [
        watch(),
        watch(2, 3, 4),
        watch(1, 2, 4),
        watch(1, 2, 3),
        watch(1, 2, 2, 3, 4),
        watch(1, 3, 2, 4),
        watch(1, 2, 3, 4, error="INTERNAL"),
        replace(watch(1, 2, 3, 4), events=array("q", [*EVENTS[:3], 0])),
    ],
)
def test_any_other_watcher_is_found(flawed):
    assert kinds(watchers.misdelivered, watches=[flawed]) == [Kind.MISDELIVERED]


def test_a_watcher_must_not_see_more_than_the_log_holds():
    assert kinds(watchers.misdelivered, STREAM[:2], watches=[watch(1, 2, 3)]) == [Kind.MISDELIVERED]


@pytest.mark.parametrize(
    ("until", "draw", "second", "found"),
    [
        (Until.GAME_ENDS, None, 3.9, [Kind.LEAKED]),
        (Until.GAME_ENDS, None, 4.1, []),
        (Until.CARD_IS_SETTLED, 7, 2.9, [Kind.LEAKED]),
        (Until.CARD_IS_SETTLED, 7, 3.1, []),
        (Until.CARD_IS_SETTLED, 8, 3.1, [Kind.LEAKED]),
        (Until.ALWAYS, None, 9, [Kind.LEAKED]),
    ],
)
def test_a_secret_leaks_if_it_is_shown_before_the_log_opens_it(until, draw, second, found):
    shown = Disclosure("ann", "it", at(second), until, draw)
    assert kinds(secrets.leaked, disclosures=[shown]) == found


def test_a_player_who_leaves_opens_only_the_cards_that_were_drawn_by_then():
    stream = [row(1, "CardDrawn", card={"draw": 1}), row(2, "PlayerResigned")]
    stream.append(row(3, "CardDrawn", card={"draw": 2}))
    old, new = (Disclosure("ann", "it", at(4), Until.CARD_IS_SETTLED, draw) for draw in (1, 2))
    assert kinds(secrets.leaked, stream, disclosures=[old]) == []
    assert kinds(secrets.leaked, stream, disclosures=[new]) == [Kind.LEAKED]


def test_a_game_that_has_not_ended_is_stuck():
    assert kinds(progress.stuck) == []
    assert kinds(progress.stuck, STREAM[:3]) == [Kind.STUCK]


# A failover kept the first row of STREAM, and the game then went another way.
CUT = Loss([Cut(STREAM, kept_version=1, made_at=at(5))])
AFTERWARDS = [STREAM[0], row(2, "TurnTimedOut"), row(3, "GameFinished")]


def test_a_command_may_be_missing_only_if_the_standby_lacked_it():
    assert kinds(commands.lost, AFTERWARDS, CUT, commands=[ROLL]) == []
    had_it = Loss([Cut(STREAM, kept_version=2, made_at=at(5))])
    assert kinds(commands.lost, AFTERWARDS, had_it, commands=[ROLL]) == [Kind.LOST]


def test_a_refusal_is_excused_only_for_a_move_decided_on_a_lost_event():
    late = replace(ASKED, command_id="late", outcome=Outcome.REFUSED, seen_version=9)
    on_lost, on_kept = (replace(late, seen_event=EVENTS[index]) for index in (1, 0))
    assert kinds(commands.failed, AFTERWARDS, CUT, commands=[on_lost]) == []
    assert kinds(commands.failed, AFTERWARDS, CUT, commands=[on_kept]) == [Kind.FAILED]


def test_an_error_is_excused_only_for_a_guest_that_the_standby_lacked():
    error = replace(ASKED, outcome=Outcome.ERROR, cause="close code 4403", seen_event=EVENTS[1])
    assert kinds(commands.failed, AFTERWARDS, CUT, commands=[error]) == [Kind.FAILED]
    assert kinds(commands.failed, [], Loss(players={"ann"}), commands=[error]) == []
    crash = replace(error, cause="INTERNAL_ERROR")
    assert kinds(commands.failed, [], Loss(players={"ann"}), commands=[crash]) == [Kind.FAILED]


@pytest.mark.parametrize(("second", "found"), [(4, []), (6, [Kind.FAILED])])
def test_a_lost_command_explains_only_the_refusals_before_the_failover(second, found):
    late = replace(ASKED, command_id="late", outcome=Outcome.REFUSED, last_tried_at=at(second))
    assert kinds(commands.failed, STREAM[:1], CUT, commands=[late]) == found


@pytest.mark.parametrize(("error", "found"), [("NOT_FOUND", []), ("INTERNAL", [Kind.MISDELIVERED])])
def test_a_watcher_of_a_lost_game_is_told_that_there_is_none(error, found):
    whole = Loss([Cut(STREAM, kept_version=0, made_at=at(5))])
    assert kinds(watchers.misdelivered, [], whole, watches=[watch(error=error)]) == found


@pytest.mark.parametrize(
    ("seen", "found"),
    [
        (watch(1, 2, error=READ_AGAIN), []),
        (watch(1, 2, 3, 4), []),
        (watch(1, 2), [Kind.MISDELIVERED]),
        (watch(1, 3, error=READ_AGAIN), [Kind.MISDELIVERED]),
        (watch(1, 2, error="INTERNAL_ERROR"), [Kind.MISDELIVERED]),
    ],
)
def test_a_watcher_of_lost_events_must_be_told_unless_it_saw_the_end(seen, found):
    assert kinds(watchers.misdelivered, AFTERWARDS, CUT, watches=[seen]) == found


def test_no_watcher_is_told_to_read_again_unless_something_was_lost():
    told = watch(1, 2, error=READ_AGAIN)
    assert kinds(watchers.misdelivered, watches=[told]) == [Kind.MISDELIVERED]


def test_a_game_that_lost_moves_must_still_end_unless_its_end_was_lost():
    assert kinds(progress.stuck, STREAM[:1], CUT) == []
    assert kinds(progress.stuck, STREAM[:1], Loss([Cut(STREAM[:3], 1, at(5))])) == [Kind.STUCK]


@pytest.mark.parametrize(("seconds", "found"), [(1, []), (12, [Kind.MISTIMED])])
def test_an_event_is_dated_neither_before_its_command_nor_after_its_arrival(seconds, found):
    sent = replace(ROLL, first_tried_at=at(2 + seconds))
    assert kinds(times.mistimed, commands=[sent, replace(ROLL, first_tried_at=at(99))]) == found
    assert kinds(times.mistimed, watches=[watch(most_ahead=timedelta(seconds=seconds))]) == found


def test_limits_must_stop_a_flood_and_nobody_else():
    assert list(limits.misjudged(Record(floods=[60], retries=Counter(unavailable=9)))) == []
    found = limits.misjudged(Record(floods=[250], retries=Counter(rate_limited=1)))
    assert [each.kind for each in found] == [Kind.UNLIMITED, Kind.THROTTLED]


async def test_a_guest_who_is_gone_is_found(database):
    async with database.connection(60) as postgres:
        here = await postgres.fetchval("INSERT INTO players (name) VALUES ('Ann') RETURNING id")
        assert await commands.erased(postgres, {here}) == []
        assert [each.kind for each in await commands.erased(postgres, {"bob"})] == [Kind.LOST]


async def create_game(postgres, key):
    await postgres.execute(
        "INSERT INTO commands"
        " (game_id, previous_version, version, at, actor, events, command_key, request_hash)"
        " VALUES ($1, 0, 1, now(), '{}', $2, $3, $3)",
        str(uuid4()),
        json.dumps([{"type": "GameCreated", "seed": b64encode(SEED).decode()}]).encode(),
        key,
    )


async def test_one_id_in_two_games_is_a_command_applied_twice(database):
    async with database.connection(60) as postgres:
        await create_game(postgres, b"a" * 16)
        await create_game(postgres, b"b" * 16)
        assert await commands.repeated(postgres) == []
        await create_game(postgres, b"a" * 16)
        assert [each.kind for each in await commands.repeated(postgres)] == [Kind.TWICE]


async def test_a_token_or_a_seed_is_found_in_a_log_however_it_is_spelt(database, tmp_path):
    lines = {
        "sound": "Serving",
        "token": "header:\nt0ken",
        "base64": b64encode(SEED).decode(),
        "hex": f"0x{SEED.hex()}",
        "repr": f"GameCreated(seed={SEED!r})",
    }
    for name, line in lines.items():
        (tmp_path / name).write_text(json.dumps({"event": line}))
    async with database.connection(60) as postgres:
        await create_game(postgres, None)
        found = await secrets.logged(postgres, {"t0ken"}, [tmp_path / name for name in lines])
    assert [each.detail for each in found] == [
        "token holds a token",
        *(f"{name} holds a seed" for name in ("base64", "hex", "repr")),
    ]


async def test_a_projection_that_stays_behind_is_found(database):
    async with database.connection(60) as postgres:
        await postgres.execute("INSERT INTO checkpoints (projection, position) VALUES ('slow', 0)")
        assert await projections.lagging(postgres, seconds=0) == []
        await create_game(postgres, None)
        await postgres.execute(
            "INSERT INTO feed_pending (game_id, previous_version) SELECT game_id, 0 FROM commands"
        )
        await postgres.execute("SELECT advance_feed()")
        assert [each.kind for each in await projections.lagging(postgres, 0)] == [Kind.UNVERIFIED]
