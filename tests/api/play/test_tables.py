"""The lobby, the host's powers, nicknames and bots' seats."""

from domain.actors import BotLevel, bot_player
from domain.colors import Color
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import (
    LABYRINTH,
    MAYAGE,
    events_until,
    next_where,
    open_table,
    refusal,
    start_table,
    stored_commands,
    types_of,
)

LOBBY = """subscription ($kind: GameKind) {
    lobbyUpdates(kind: $kind) { id kind myColors seats { color } }
}"""
NICKNAMES = "{ seats { nickname } }"
RACE = {"mayage": {"umbrellaAward": "FIRST_CORRECT"}}


def seats_at(game_id, lobby):
    return next((len(game["seats"]) for game in lobby if game["id"] == game_id), None)


async def test_the_lobby_holds_the_public_tables_that_have_room(ann, bob, anybody, other_server):
    closed = [
        await open_table(ann, rules=MAYAGE, visibility="PRIVATE"),
        await open_table(ann, bob, rules=MAYAGE, maxPlayers=2),
        await start_table(ann, bob, rules=MAYAGE),
    ]
    maze = await open_table(ann)
    async with anybody.through(other_server).socket() as socket, ann.socket() as own_socket:
        lobby = await socket.start(LOBBY, kind="MAYAGE")
        await lobby.next()

        game_id = await open_table(ann, rules=MAYAGE)
        listed = await next_where(lobby, lambda games: seats_at(game_id, games))
        own = await next_where(await own_socket.start(LOBBY), lambda g: seats_at(game_id, g))
        joinable = await bob.data("{ games(filter: {joinable: true}) { edges { node { id } } } }")

        assert (listed[0]["id"], listed[0]["myColors"]) == (game_id, [])
        assert (own[0]["id"], own[0]["myColors"]) == (game_id, ["RED"])
        assert not {game["id"] for game in listed} & {*closed, maze}
        ids = [edge["node"]["id"] for edge in joinable["games"]["edges"]]
        assert ids[:2] == [game_id, maze]
        assert not set(ids) & set(closed)

        await ann.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
        await next_where(lobby, lambda games: not seats_at(game_id, games))
    deserted = await ann.game(game_id, "{ status abortReason }")
    assert deserted == {"status": "ABORTED", "abortReason": "DESERTED"}


async def test_the_lobby_merges_changes_that_come_close_together(ann, bob, anybody):
    game_id = await open_table(ann)
    async with anybody.socket() as socket:
        lobby = await socket.start("subscription { lobbyUpdates(first: 1) { id version } }")
        await next_where(lobby, lambda games: games and games[0]["id"] == game_id)

        for name in ["joinGame", "leaveGame"] * 10:
            last = await bob.do(name, BRIEF_UPDATE, gameId=game_id)

        versions = []
        while last["version"] not in versions:
            versions += [game["version"] for game in await lobby.next()]
    assert len(versions) < 10


async def test_the_host_removes_a_player_for_good_and_the_role_passes_on(ann, bob, cleo):
    game_id = await open_table(ann, bob, cleo)
    assert await refusal(bob, "removePlayer", gameId=game_id, color="GREEN") == "NOT_ALLOWED"
    for color in ("RED", "BLUE"):
        assert await refusal(ann, "removePlayer", gameId=game_id, color=color) == "INVALID_INPUT"

    removal = await ann.do("removePlayer", gameId=game_id, color="YELLOW")
    assert [(e["color"], e["removed"]) for e in removal["events"]] == [("YELLOW", True)]
    assert await refusal(bob, "joinGame", gameId=game_id) == "NOT_ALLOWED"

    left = await ann.do("leaveGame", gameId=game_id)
    assert left["game"]["host"]["id"] == cleo.id
    await cleo.do("addBot", BRIEF_UPDATE, gameId=game_id)
    await cleo.do("startGame", BRIEF_UPDATE, gameId=game_id)
    assert await refusal(cleo, "removePlayer", gameId=game_id, color="RED") == "WRONG_PHASE"


async def test_the_host_of_a_private_game_pauses_resumes_and_ends_it(ann, bob):
    game_id = await start_table(ann, bob, visibility="PRIVATE", turnSeconds=600)
    assert await refusal(bob, "pauseGame", gameId=game_id) == "NOT_ALLOWED"

    paused, resumed, ended = [
        await ann.do(name, gameId=game_id) for name in ("pauseGame", "resumeGame", "endGame")
    ]

    assert (paused["game"]["paused"], paused["game"]["deadline"]) == (True, None)
    assert not resumed["game"]["paused"]
    assert resumed["game"]["deadline"]
    assert ended["events"][0]["finishReason"] == "ENDED_BY_HOST"
    assert [seat["rank"] for seat in ended["game"]["seats"]] == [1, 1]


async def test_a_nickname_is_for_the_members_of_a_private_game(ann, bob, cleo):
    game_id = await open_table(ann, bob, visibility="PRIVATE", nickname="  Zoé   la  Brave ")
    code = (await ann.game(game_id, "{ inviteCode }"))["inviteCode"]
    await ann.do("joinGame", BRIEF_UPDATE, gameId=game_id, extraSeat=True, nickname="Tom")

    seen = [await viewer.game(game_id, NICKNAMES, inviteCode=code) for viewer in (bob, cleo)]

    assert [[seat["nickname"] for seat in game["seats"]] for game in seen] == [
        ["Zoé la Brave", None, "Tom"],
        [None, None, None],
    ]


async def test_a_nickname_is_refused_in_public_or_when_malformed(ann, bob):
    public = await open_table(ann)
    assert await refusal(bob, "joinGame", gameId=public, nickname="Bob") == "INVALID_INPUT"
    assert await refusal(bob, "createGame", rules=LABYRINTH, nickname="Bob") == "INVALID_INPUT"
    for nickname in ("", " ", "x" * 21, "a\0b"):
        options = {"rules": LABYRINTH, "visibility": "PRIVATE", "nickname": nickname}
        assert await refusal(bob, "createGame", **options) == "INVALID_INPUT"


async def test_a_nickname_is_neither_in_the_log_nor_in_a_requests_hash(ann, server):
    logs = []
    for nickname in ("Zoé la Brave", "Tom le Grand"):
        game_id = await open_table(ann, visibility="PRIVATE", nickname=nickname, commandId=nickname)
        seat = {"extraSeat": True, "nickname": nickname, "commandId": "seat"}
        await ann.do("joinGame", BRIEF_UPDATE, gameId=game_id, **seat)
        logs.append(await stored_commands(server, game_id))
        assert nickname not in str(logs[-1])

    one, other = ([row["request_hash"] for row in log] for log in logs)
    assert one == other
    assert all(one)


async def test_only_the_host_adds_bots_and_never_to_a_rated_game_or_a_race(ann, bob):
    full = await open_table(ann, bob, maxPlayers=2)
    assert await refusal(bob, "addBot", gameId=full) == "NOT_ALLOWED"
    assert await refusal(ann, "addBot", gameId=full) == "GAME_FULL"
    for options in ({"rules": LABYRINTH, "rated": True}, {"rules": RACE}):
        game_id = await open_table(ann, **options)
        assert await refusal(ann, "addBot", gameId=game_id) == "INVALID_INPUT"
        assert await refusal(ann, "createGame", botTakeover="EASY", **options) == "INVALID_INPUT"


async def test_bots_play_by_themselves_and_the_log_names_them_with_their_level(ann, server):
    game_id = await start_table(ann, rules=MAYAGE, bots=["EASY", "HARD"], sit=False)

    async def both_have_moved():
        moves = (await stored_commands(server, game_id))[4:]
        actors = {tuple(sorted(row["actor"].items())) for row in moves}
        return len(actors) > 1 and [dict(actor) for actor in sorted(actors)]

    assert await eventually(both_have_moved) == [
        {"type": "bot", "level": level, "player": bot_player(level, color)}
        for level, color in ((BotLevel.EASY, Color.RED), (BotLevel.HARD, Color.YELLOW))
    ]
    await ann.send("leaveGame", BRIEF_UPDATE, gameId=game_id)


async def test_a_bot_takes_over_a_seat_that_is_left_but_not_the_last_persons(ann, bob):
    game_id = await open_table(ann, bob, botTakeover="HARD")
    await ann.do("startGame", BRIEF_UPDATE, gameId=game_id, firstColor="RED")

    left = await ann.do("leaveGame", gameId=game_id)
    assert types_of(left["events"]) == ["BotTookOver", "HostChanged"]
    red = left["game"]["seats"][0]
    assert (red["botLevel"], red["resigned"], red["player"]["isBot"]) == ("HARD", False, True)
    await events_until(bob, game_id, "PawnMoved")

    left = await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
    assert types_of(left["events"]) == ["PlayerResigned", "GameFinished"]
