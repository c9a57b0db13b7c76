import hashlib

import pytest

from tests.support.clients import events_of
from tests.support.documents import EVENT, everything
from tests.support.labyrinth_match import Match

GAMES = """query ($filter: GameFilter, $first: Int! = 20, $after: String) {
    games(filter: $filter, first: $first, after: $after) {
        edges { cursor node { id } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
    }
}"""
STATE = everything("GameState", frozenset({"insertions"}))


def ids_in(page):
    return [edge["node"]["id"] for edge in page["edges"]]


async def listed(client, **wanted):
    return ids_in((await client.data(GAMES, filter=wanted))["games"])


def sha256(data):
    return hashlib.sha256(data).hexdigest()


async def test_games_are_listed_newest_first_by_every_filter_given(ann, bob, anybody):
    waiting = await Match.seated(ann)
    playing = await Match.started(ann, bob)

    assert (await listed(anybody))[:2] == [playing.id, waiting.id]
    assert await listed(anybody, playerId=ann.id, kind="LABYRINTH") == [playing.id, waiting.id]
    assert await listed(anybody, playerId=ann.id, status="OPEN") == [waiting.id]
    assert await listed(anybody, playerId=bob.id) == [playing.id]
    assert await listed(anybody, playerId=bob.id, status="FINISHED") == []
    for nobody in ["", "\0", "a" * 100_000]:
        assert await listed(anybody, playerId=nobody) == []


async def test_a_private_game_is_listed_to_its_members_only(ann, bob, cleo, anybody):
    match = await Match.seated(ann, bob, visibility="PRIVATE")

    assert await listed(bob, playerId=ann.id) == [match.id]
    await bob.do("leaveGame", gameId=match.id)
    for outsider in (bob, cleo, anybody):
        assert match.id not in await listed(outsider)
        assert await listed(outsider, playerId=ann.id) == []


async def test_pages_neither_skip_nor_repeat_while_games_are_created(ann):
    created = [(await Match.seated(ann)).id for _ in range(4)]
    wanted = {"filter": {"playerId": ann.id}, "first": 2}

    first = (await ann.data(GAMES, **wanted))["games"]
    await Match.seated(ann)
    second = (await ann.data(GAMES, **wanted, after=first["pageInfo"]["endCursor"]))["games"]

    assert ids_in(first) + ids_in(second) == created[::-1]
    assert first["pageInfo"]["hasNextPage"]
    assert second["pageInfo"] == {
        "hasNextPage": False,
        "hasPreviousPage": True,
        "startCursor": second["edges"][0]["cursor"],
        "endCursor": second["edges"][1]["cursor"],
    }


@pytest.mark.parametrize(
    "paging",
    [{"first": -1}, {"first": 101}, {"after": ""}, {"after": "g1\0"}, {"after": "g" + "f" * 99}],
)
async def test_a_page_out_of_range_is_invalid(anybody, paging):
    (error,) = (await anybody.request(GAMES, **paging))["errors"]

    assert error["extensions"]["code"] == "INVALID_INPUT"


async def test_a_past_state_is_the_board_after_the_command_that_holds_that_event(ann, bob):
    match = await Match.started(ann, bob)
    select = f"{{ __typename events {{ version }} game {{ state {STATE} }} }}"
    answers = await match.play(6, select)

    for answer in answers:
        for event in answer["events"]:
            past = await ann.game(match.id, f"{{ state(atVersion: {event['version']}) {STATE} }}")
            assert past == answer["game"]
    for before_the_start in (0, 1, 3):
        past = await ann.game(match.id, f"{{ state(atVersion: {before_the_start}) {STATE} }}")
        assert past == {"state": None}


async def test_pages_of_events_add_up_to_the_log(ann, bob):
    match = await Match.started(ann, bob)
    await match.play(4)
    game = await ann.game(match.id, f"{{ version events {EVENT} }}")

    pages = [
        await ann.game(match.id, f"{{ events(afterVersion: {after}, first: 3) {EVENT} }}")
        for after in range(0, game["version"] + 6, 3)
    ]

    assert [event["version"] for event in game["events"]] == list(range(1, game["version"] + 1))
    assert events_of(pages) == game["events"]
    assert pages[-1] == {"events": []}


@pytest.mark.parametrize(
    "field",
    [
        "state(atVersion: -1)",
        "state(atVersion: 3)",
        "events(first: -1)",
        "events(first: 1001)",
        "events(afterVersion: -1)",
    ],
)
async def test_a_version_or_a_count_out_of_range_is_invalid(ann, field):
    match = await Match.seated(ann)

    answer = await ann.request(f'{{ game(id: "{match.id}") {{ {field} {{ __typename }} }} }}')

    assert [error["extensions"]["code"] for error in answer["errors"]] == ["INVALID_INPUT"]


async def test_the_seed_is_shown_only_at_the_end_and_matches_the_commitment(ann, bob):
    match = await Match.started(ann, bob)
    during = (await ann.game(match.id))["fairness"]

    after = (await bob.do("leaveGame", gameId=match.id))["game"]["fairness"]

    assert during["seed"] is None
    assert sha256(bytes.fromhex(after["seed"])) == during["commitment"] == after["commitment"]


async def test_entropy_is_kept_and_shown_only_as_a_digest(ann, bob, cleo, sql):
    first, second = "c0ffee" * 5, "decade" * 5
    match = await Match.seated(ann, cleo, entropy=first, color="BLUE")
    await bob.do("joinGame", gameId=match.id, entropy=second, color="GREEN", commandId="join")

    game = await ann.game(match.id, everything("Game"))
    rows = await sql.fetch("SELECT commands::text FROM commands WHERE game_id = $1", match.id)

    assert [(given["color"], given["digest"]) for given in game["fairness"]["entropy"]] == [
        ("BLUE", sha256(first.encode())),
        ("GREEN", sha256(second.encode())),
    ]
    kept = str([game, *(text for (text,) in rows)])
    assert first not in kept
    assert second not in kept


async def test_an_update_brings_the_table_only_when_that_has_changed(ann, bob):
    match = await Match.seated(ann)
    select = "{ changedTable { status seats { resigned } } }"
    async with ann.watch(match.id, select) as watcher:
        tables = [await watcher.next()]
        for player, command, fields in [
            (bob, "joinGame", {}),
            (ann, "startGame", {"firstColor": "RED"}),
            (ann, "insertTile", {"arrow": "TOP_1"}),
            (bob, "leaveGame", {}),
        ]:
            await player.do(command, gameId=match.id, **fields)
            tables.append(await watcher.next())

    staying, gone = {"resigned": False}, {"resigned": True}
    assert [update["changedTable"] for update in tables] == [
        None,
        {"status": "OPEN", "seats": [staying, staying]},
        {"status": "PLAYING", "seats": [staying, staying]},
        None,
        {"status": "FINISHED", "seats": [staying, gone]},
    ]
