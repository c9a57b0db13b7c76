import asyncio
import json
import re

import pytest

from domain.actors import Person
from domain.mayage.options import MayageOptions
from domain.table.commands import Join, Start
from domain.table.events import Rematch
from infra.stores.materials import MaterialStore
from infra.stores.players import PlayerStore
from projections.runner import Runner
from projections.statistics.folding import Statistics
from services.analytics.verification import Verification
from services.packs.blanking import blanked
from services.play.materials import encode_material
from services.runtime.storage import projections_of
from tests.services.analytics.past import (
    EXPERT,
    FRENCH,
    MAZE,
    PRIVATE,
    UPLOADED,
    Game,
    store,
    tablee,
)
from tests.services.analytics.recount import of_type, raw_games
from tests.support.logs import new_id

ANN, BOB = new_id(), new_id()

# An event's type, a condition on it, and what is done to the first that meets it.
FORGERIES = [
    ("GameCreated", None, lambda e: e.update(commitment="0" * 64)),
    ("GameCreated", None, lambda e: e.update(rules_version=99)),
    ("SeatTaken", lambda e: e["color"] == "YELLOW", lambda e: e.update(color="RED")),
    ("SeatTaken", None, lambda e: e.update(player=BOB)),
    (
        "GameStarted",
        lambda e: "stacks" in e["opening"],
        lambda e: e["opening"]["stacks"]["RED"].reverse(),
    ),
    ("TileInserted", None, lambda e: e.update(arrow=["TOP", 2])),
    ("TileInserted", None, lambda e: e.update(arrow="up")),
    ("PawnMoved", None, lambda e: e["path"].append([9, 9])),
    ("TokenWon", None, lambda e: e.update(token=(e["token"] + 1) % 12)),
    ("GameFinished", None, lambda e: e.update(ranks={"RED": 2, "YELLOW": 2})),
    ("DieRolled", lambda e: not e["opening"], lambda e: e.update(die=e["die"] % 6 + 1)),
    ("CardDrawn", None, lambda e: e["card"].update(key="no-such-card")),
    ("CardAnswered", lambda e: e["typed"], lambda e: e.update(correct=not e["correct"])),
    ("CardAnswered", lambda e: not e["typed"], lambda e: e.update(correct=not e["correct"])),
    ("CardAnswered", lambda e: not e["typed"], lambda e: e.update(choice=None)),
    ("CardAnswered", lambda e: not e["typed"], lambda e: e.update(choice=77)),
    ("ChallengeResolved", None, lambda e: e.update(success=not e["success"])),
]
REWRITE = "UPDATE commands SET events = $3 WHERE game_id = $1 AND previous_version = $2"


async def faults(database, runners=()):
    return [fault async for fault in Verification(database, runners).faults()]


def quiz(pack=FRENCH):
    game = Game("2030-01-01", MayageOptions(), ANN, BOB, pack=pack, visibility=PRIVATE)
    return game.hosting(Start()).play(50)


@pytest.fixture
async def unguarded(database):
    """As somebody with the database's password could make it."""
    for table in ("commands", "feed"):
        await database.fetch(f"ALTER TABLE {table} DISABLE TRIGGER append_only")
    return database


async def test_an_honest_log_passes_beside_a_live_server_and_two_rebuilds_at_once(past, log):
    events = [event for stream in (await raw_games(log)).values() for event in stream]
    mastered = (await raw_games(log))[past.games["mastered"].game_id]
    judged = len(of_type(mastered, "ChallengeResolved", "ActivityResolved"))
    answers = of_type(events, "CardAnswered")
    of_bots = sum(each.by == "bot" and not each.typed and each.choice is None for each in answers)
    live = await log.fetch("SELECT * FROM statistics.counts ORDER BY 1, 2, 3, 4, 5, 6")

    verified, *rebuilt = await asyncio.gather(
        *(tablee(past.urls, command) for command in ("verify", "rebuild", "rebuild"))
    )

    checked, *verdicts = verified.stdout.splitlines()
    no_other_streams = r"(, 0 \w+)*"
    assert re.fullmatch(
        f"Checked {len(past.games)} games{no_other_streams}, {len(events):,} events"
        f" and {len(projections_of(log))} projections.",
        checked,
    )
    assert verdicts == [
        f"Verdicts that cannot be checked: {judged + of_bots}",
        f"  {judged} by a game master",
        f"  {of_bots} on a bot's try",
        "Faults: 0",
    ]
    assert [(done.returncode, done.stderr) for done in (verified, *rebuilt)] == [(0, "")] * 3
    assert await log.fetch("SELECT * FROM statistics.counts ORDER BY 1, 2, 3, 4, 5, 6") == live
    assert not await log.fetch("SELECT FROM pg_namespace WHERE nspname ~ 'scratch'")
    assert await log.fetch_value("SELECT count(*) FROM analytics.games") == len(past.games) - 2


async def test_each_forged_event_is_reported_with_its_game_and_version(unguarded):
    rematch = Game(
        "2030-01-02",
        MAZE,
        ANN,
        max_players=2,
        sit=False,
        rematch=Rematch(new_id(), {"RED": ANN, "BLUE": BOB}),
    )
    rematch.do(ANN, Join(entropy="aa")).do(BOB, Join(entropy="bb")).play(2)
    games = [Game("2030-01-01", EXPERT, ANN, BOB).hosting(Start()).play(), quiz(), rematch]
    await store(unguarded, *games)
    assert await faults(unguarded) == []
    rows = await unguarded.fetch("SELECT * FROM commands ORDER BY at, game_id")

    for name, suits, forge in FORGERIES:
        row, events, offset = next(
            (row, events, offset)
            for row in rows
            for events in [json.loads(row["events"])]
            for offset, event in enumerate(events)
            if event["type"] == name and (not suits or suits(event))
        )
        place = (row["game_id"], row["previous_version"])
        forge(events[offset])
        await unguarded.fetch(REWRITE, *place, json.dumps(events).encode())

        (fault,) = await faults(unguarded)

        assert fault.startswith(f"Game {place[0]}, version {place[1] + offset + 1}: "), name
        await unguarded.fetch(REWRITE, *place, row["events"])


async def test_a_move_by_the_wrong_player_and_an_early_timeout_are_reported(database):
    stolen, hurried = (Game("2030-01-01", MAZE, ANN, BOB).hosting(Start("RED")) for _ in range(2))
    honest = Game("2030-01-01", MAZE, ANN, BOB).hosting(Start("RED")).play(1).time_out()
    inserted, timed_out = (commit for commit, _ in honest.steps[-2:])
    stolen.happen(Person(BOB), list(inserted.events))
    hurried.play(1).happen(timed_out.actor, list(timed_out.events))
    await store(database, stolen, hurried, honest)

    assert set(await faults(database)) == {
        f"Game {stolen.game_id}, version 6: the rules refuse this TileInserted (NOT_YOUR_TURN).",
        f"Game {hurried.game_id}, version 7: the clock had not run out.",
    }


async def test_gaps_and_a_changed_pack_make_the_command_exit_with_1(
    unguarded, database_url, embedded
):
    holed, beheaded = (Game("2030-01-01", MAZE, ANN, BOB).hosting(Start()) for _ in range(2))
    repacked = quiz()
    await store(unguarded, holed.play(4), beheaded, repacked)
    await unguarded.fetch("SELECT advance_feed()")
    for game, version in [(holed, 5), (beheaded, 3)]:
        await unguarded.fetch(
            "DELETE FROM commands WHERE (game_id, previous_version) = ($1, $2)",
            game.game_id,
            version,
        )
    await unguarded.fetch("DELETE FROM feed WHERE position = 2")
    await unguarded.fetch("""UPDATE materials SET content = content || '{"name": "x"}'""")

    done = await tablee({"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}, "verify")

    assert (done.returncode, done.stderr) == (1, "")
    for fault in [
        f"{holed.game_id}, version 6: a gap",
        f"{beheaded.game_id}, version 4: the feed names a command that the log lacks",
        f"{repacked.game_id}, version 1: the pack that it pinned has been changed",
        "The feed has a gap before position 3",
        "version 1: the feed lacks this command",
    ]:
        assert fault in done.stdout


async def test_verdicts_on_words_that_are_gone_are_counted_and_are_no_fault(database):
    await store(database, quiz(), quiz(UPLOADED))
    content_hash, stored = encode_material(UPLOADED.content)
    await MaterialStore(database).disown(content_hash, blanked(stored))
    assert await PlayerStore(database).erase(ANN)
    answers = [
        (events[0].material["id"], answer)
        for events in (await raw_games(database)).values()
        for answer in of_type(events, "CardAnswered")
    ]

    verification = Verification(database, [])

    assert [fault async for fault in verification.faults()] == []
    assert dict(verification.streams.on_trust) == {
        "on a card whose words are erased": sum(pack != "fr" for pack, _ in answers),
        "on a typed answer that is no longer kept": sum(
            pack == "fr" and answer.typed and answer.color == "RED" for pack, answer in answers
        ),
    }


async def test_a_projection_that_differs_is_reported_and_left_as_it_is(database):
    runner = Runner(database, Statistics())
    await runner.install()
    await store(database, Game("2030-01-01", MAZE, ANN, BOB).hosting(Start()).play())
    await runner.catch_up()
    await store(database, quiz())  # being behind is no fault
    assert await faults(database, [runner]) == []
    await database.fetch("UPDATE statistics.counts SET counts = '{}' WHERE measure = 'arrows'")

    (fault,) = await faults(database, [runner])

    assert fault.startswith("Projection statistics differs from a fresh fold in 2 of the rows")
    assert await faults(database, [runner]) == [fault]
    await runner.rebuild()
    assert await faults(database, [runner]) == []
