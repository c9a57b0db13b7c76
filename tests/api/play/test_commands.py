import uuid

import pytest

from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

LABYRINTH = {"labyrinth": {}}
OFF_THE_BOARD = {"row": 9, "column": 0}
LONG = "a" * 100_000


async def refusal(client, name, **fields):
    answer = await client.send(name, BRIEF_UPDATE, **fields)
    assert answer["__typename"] == "Refusal", answer
    assert answer["message"].endswith(".")
    return answer["code"]


@pytest.fixture
def log_length(sql):
    return lambda: sql.fetchval("SELECT count(*) FROM commands")


async def test_t7_the_first_check_that_fails_gives_the_code(ann, bob, cleo, anybody):
    match = await Match.seated(ann, bob, visibility="PRIVATE", sit=False)
    move = {"gameId": match.id, "to": OFF_THE_BOARD, "commandId": "used", "expectedVersion": 0}

    assert await refusal(anybody, "movePawn", **move) == "NOT_SIGNED_IN"
    assert await refusal(cleo, "movePawn", **move) == "NOT_FOUND"
    await cleo.do("joinGame", gameId=match.id, inviteCode=match.invite_code, commandId="used")
    assert await refusal(cleo, "movePawn", **move) == "COMMAND_ID_REUSED"
    assert await refusal(ann, "movePawn", **move) == "VERSION_CONFLICT"
    del move["commandId"], move["expectedVersion"]
    assert await refusal(ann, "movePawn", **move) == "NOT_ALLOWED"
    assert await refusal(cleo, "movePawn", **move) == "WRONG_PHASE"
    await ann.do("startGame", gameId=match.id, firstColor="RED")
    assert await refusal(cleo, "movePawn", **move) == "NOT_YOUR_TURN"
    assert await refusal(bob, "movePawn", **move) == "WRONG_PHASE"
    await bob.do("insertTile", gameId=match.id, arrow="TOP_1")
    assert await refusal(bob, "movePawn", **move) == "INVALID_INPUT"
    await bob.do("movePawn", gameId=match.id, to={"row": 0, "column": 0})
    reversal = {"gameId": match.id, "arrow": "BOTTOM_1"}
    assert await refusal(cleo, "insertTile", **reversal, quarterTurns=7) == "INVALID_INPUT"
    assert await refusal(cleo, "insertTile", **reversal) == "REVERSAL_FORBIDDEN"


@pytest.mark.parametrize(
    "options",
    [
        {"maxPlayers": 9},
        {"maxPlayers": 1},
        {"turnSeconds": -1},
        {"turnSeconds": 0},
        {"turnSeconds": 2**31 - 1},
        {"rated": True, "visibility": "PRIVATE"},
        {"rules": {"labyrinth": {"crossroads": 3}}},
        *({"rules": {"labyrinth": {"theme": theme}}} for theme in ["", "cars3\0", LONG]),
        *({"commandId": command_id} for command_id in ["", "a\0", LONG]),
        *({"entropy": entropy} for entropy in ["dice", "a\0", "a\n", LONG]),
        {"entropy": "a\0", "sit": False},
    ],
    ids=lambda options: ascii(options)[:50],
)
async def test_a_table_with_bad_options_is_not_created(ann, log_length, options):
    before = await log_length()

    assert await refusal(ann, "createGame", **{"rules": LABYRINTH, **options}) == "INVALID_INPUT"
    assert await log_length() == before


async def test_a_join_with_a_bad_string_takes_no_seat(ann, bob, log_length):
    public, private = await Match.seated(ann), await Match.seated(ann, visibility="PRIVATE")
    before = await log_length()

    for bad in ["a\0", f"{LONG}\0"]:
        assert await refusal(bob, "joinGame", gameId=public.id, inviteCode=bad) == "INVALID_INPUT"
    for bad in ["a\0", LONG]:
        assert await refusal(bob, "joinGame", gameId=public.id, commandId=bad) == "INVALID_INPUT"
        assert await refusal(bob, "joinGame", gameId=public.id, entropy=bad) == "INVALID_INPUT"
        assert await refusal(bob, "joinGame", gameId=private.id, inviteCode=bad) == "NOT_FOUND"
    assert await log_length() == before


async def test_a_move_out_of_range_appends_nothing(ann, bob, log_length):
    match = await Match.started(ann, bob)
    before = await log_length()

    for turns in [7, 4, -1, 2**31 - 1]:
        insertion = {"gameId": match.id, "arrow": "TOP_1", "quarterTurns": turns}
        assert await refusal(ann, "insertTile", **insertion) == "INVALID_INPUT"
    await ann.do("insertTile", gameId=match.id, arrow="TOP_1")
    for row, column in [(5, 0), (0, 5), (-1, 0), (0, -(2**31))]:
        to = {"row": row, "column": column}
        assert await refusal(ann, "movePawn", gameId=match.id, to=to) == "INVALID_INPUT"
    assert await log_length() == before + 1


async def test_an_id_of_any_shape_that_names_no_game_finds_none(ann, log_length):
    real = (await Match.seated(ann)).id
    before = await log_length()

    for game_id in ["", 7, "é🎲", "\0", f"{real}\0", f"{real}\n", LONG, str(uuid.uuid4())]:
        assert await refusal(ann, "joinGame", gameId=game_id) == "NOT_FOUND"
        assert await ann.game(game_id, "{ id }") is None
        async with ann.watch(game_id, BRIEF_UPDATE) as watcher:
            assert await watcher.error_code() == "NOT_FOUND"
    assert await log_length() == before


async def test_a_command_sent_again_gets_its_first_answer(ann, bob):
    created = await ann.do("createGame", rules=LABYRINTH, commandId="one")
    game_id = created["game"]["id"]
    joined = await bob.do("joinGame", gameId=game_id, commandId="one", expectedVersion=2)

    assert await ann.do("createGame", rules=LABYRINTH, commandId="one") == created
    assert await bob.do("joinGame", gameId=game_id, commandId="one", expectedVersion=2) == joined
    assert (await ann.game(game_id))["version"] == joined["version"]


async def test_a_command_id_serves_one_command(ann):
    await ann.do("createGame", rules=LABYRINTH, commandId="one")

    code = await refusal(ann, "createGame", rules=LABYRINTH, commandId="one", maxPlayers=2)

    assert code == "COMMAND_ID_REUSED"


async def test_a_command_id_is_scoped_to_a_player_and_a_game(ann, bob, cleo):
    first, second = await Match.seated(ann), await Match.seated(ann)

    for player, match in [(bob, first), (cleo, first), (bob, second)]:
        joined = await player.do("joinGame", gameId=match.id, commandId="same")

        assert joined["game"]["id"] == match.id
        assert joined["events"][0]["player"]["id"] == player.id


async def test_a_refusal_is_not_remembered(ann, bob):
    match = await Match.seated(ann)
    start = {"gameId": match.id, "commandId": "go"}
    assert await refusal(ann, "startGame", **start) == "TOO_FEW_PLAYERS"

    await bob.do("joinGame", gameId=match.id)

    assert (await ann.do("startGame", **start))["game"]["status"] == "PLAYING"


async def test_a_command_is_accepted_only_at_its_expected_version(ann, bob):
    match = await Match.seated(ann)

    for wrong in [-1, 0, 1, 3]:
        code = await refusal(bob, "joinGame", gameId=match.id, expectedVersion=wrong)
        assert code == "VERSION_CONFLICT"
    assert (await bob.do("joinGame", gameId=match.id, expectedVersion=2))["version"] == 3


async def test_t2_only_a_private_game_gives_one_device_an_extra_seat(ann):
    public, private = await Match.seated(ann), await Match.seated(ann, visibility="PRIVATE")

    assert await refusal(ann, "joinGame", gameId=public.id, extraSeat=True) == "ALREADY_SEATED"
    assert await refusal(ann, "joinGame", gameId=private.id) == "ALREADY_SEATED"
    joined = await ann.do("joinGame", gameId=private.id, extraSeat=True)
    assert joined["game"]["myColors"] == ["RED", "YELLOW"]


async def test_an_unknown_token_signs_nobody_in(http, server):
    stranger = Client(http, server, token="made-up")

    assert await refusal(stranger, "createGame", rules=LABYRINTH) == "NOT_SIGNED_IN"
