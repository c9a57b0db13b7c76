import time
from datetime import UTC, datetime

import pytest

from infra.postgres.clock import DatabaseClock
from tests.support.clients import Client
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match
from tests.support.tables import LABYRINTH, MAYAGE, guests, open_table, start_table

ENDING = "{ __typename events { at } game { fairness { seed } } }"


def freeze_the_clock(monkeypatch):
    moment = datetime.now(UTC)

    monkeypatch.setattr(time, "time", moment.timestamp)
    monkeypatch.setattr(time, "time_ns", lambda: int(moment.timestamp() * 1e9))
    monkeypatch.setattr(DatabaseClock, "now", lambda _clock: moment)


async def test_games_created_under_a_frozen_clock_have_different_seeds(http, own_urls, monkeypatch):
    async with serving_in_this_process(own_urls) as server:
        ann = await Client(http, server).sign_in()
        endings = []
        with monkeypatch.context() as frozen:
            freeze_the_clock(frozen)
            for _ in range(3):
                match = await Match.seated(ann)
                endings.append(await ann.do("leaveGame", ENDING, gameId=match.id))

    assert len({event["at"] for ending in endings for event in ending["events"]}) == 1
    assert len({ending["game"]["fairness"]["seed"] for ending in endings}) == 3


SEED = "5e" * 32
SEEDED = {"visibility": "PRIVATE", "seed": SEED}


@pytest.mark.parametrize("rules", [LABYRINTH, MAYAGE])
async def test_the_same_seed_gives_the_same_game_whatever_the_entropy(ann, bob, rules):
    async def opening(**options):
        game_id = await start_table(ann, bob, rules=rules, **SEEDED | options)
        events = "events { __typename ... on DieRolled { die } }"
        state = "state { ... on LabyrinthState { tiles { openings token { number } } } }"
        return await bob.game(game_id, f"{{ seeded fairness {{ commitment }} {events} {state} }}")

    first = await opening(entropy="01")

    assert first["seeded"]
    assert first == await opening(entropy="02", seed=SEED.upper())
    assert first != await opening(seed="5f" * 32)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"visibility": "PUBLIC"}, "SEED_NEEDS_PRIVATE_GAME"),
        ({"seed": ""}, "INVALID_SEED"),
        ({"seed": SEED[:-1]}, "INVALID_SEED"),
        ({"seed": "é" * 64}, "INVALID_SEED"),
    ],
)
async def test_a_seed_that_cannot_be_used_is_refused(ann, options, reason):
    create = """mutation ($it: CreateGameInput!) {
        createGame(input: $it) { ... on Refusal { reason } }
    }"""

    answer = await ann.data(create, it={"rules": LABYRINTH} | SEEDED | options)

    assert answer["createGame"] == {"reason": reason}


async def test_a_seeded_game_counts_in_no_statistic_or_record_and_verifies(
    http, own_server, own_urls
):
    ann, bob = await guests(http, [own_server], 2)
    for options in (SEEDED, {"visibility": "PRIVATE"}):
        game_id = await start_table(ann, bob, **options)
        await ann.do("endGame", BRIEF_UPDATE, gameId=game_id)
    alone = await open_table(ann, **SEEDED)
    await ann.do("joinGame", BRIEF_UPDATE, gameId=alone, extraSeat=True)
    for command in ("startGame", "endGame"):
        await ann.do(command, BRIEF_UPDATE, gameId=alone)

    counts = """query ($id: ID!) {
        statistics { games { started } }
        playerRecord(playerId: $id) { wins { trials } gamesOnOneDevice }
    }"""

    await tablee("verify", **own_urls)  # which also folds what is left
    assert await ann.data(counts, id=ann.id) == {
        "statistics": {"games": {"started": 1}},
        "playerRecord": {"wins": {"trials": 1}, "gamesOnOneDevice": 0},
    }
