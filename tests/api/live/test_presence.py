"""Presence and phrases."""

from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import follow_table, next_where, open_table, say


async def until_present(news, connected, *, host, watchers):
    wanted = {"connected": connected, "hostConnected": host, "watchers": watchers}
    await next_where(news, lambda update: wanted.items() <= update["presence"].items())


async def test_presence_sums_the_replicas_and_stays_out_of_the_log(
    ann, bob, cleo, anybody, other_server
):
    game_id = await open_table(ann, bob, bots=["EASY"])
    version = await ann.game(game_id, "{ version }")
    async with ann.socket() as socket:
        news = await follow_table(socket, game_id)
        await until_present(news, ["GREEN"], host=False, watchers=0)

        await socket.watch(game_id, BRIEF_UPDATE)
        async with (
            bob.through(other_server).watch(game_id, BRIEF_UPDATE),
            cleo.watch(game_id, BRIEF_UPDATE),
            cleo.through(other_server).watch(game_id, BRIEF_UPDATE),
            anybody.through(other_server).watch(game_id, BRIEF_UPDATE),
        ):
            await until_present(news, ["RED", "YELLOW", "GREEN"], host=True, watchers=2)

        await until_present(news, ["RED", "GREEN"], host=True, watchers=0)
    assert await ann.game(game_id, "{ version }") == version


async def test_a_phrase_reaches_another_replica_once_and_only_a_seat_can_say_it(
    ann, bob, cleo, other_server
):
    game_id = await open_table(ann, bob)
    await say(ann, game_id, "OOPS")
    async with cleo.through(other_server).socket() as socket:
        news = await follow_table(socket, game_id)
        assert (await news.next())["said"] == []
        assert await say(cleo, game_id, "HELLO") == {"code": "NOT_ALLOWED"}
        assert await say(ann, game_id, "HELLO", "YELLOW") == {"code": "NOT_ALLOWED"}

        heard = []
        for player, phrase in ((ann, "HELLO"), (bob, "GOOD_LUCK")):
            await say(player, game_id, phrase)
            heard += (await next_where(news, lambda update: update["said"]))["said"]

    assert [(said["color"], said["phrase"]) for said in heard] == [
        ("RED", "HELLO"),
        ("YELLOW", "GOOD_LUCK"),
    ]


async def test_a_private_table_is_heard_from_joining_it_until_leaving_it(ann, bob):
    game_id = await open_table(ann, visibility="PRIVATE")
    code = (await ann.game(game_id, "{ inviteCode }"))["inviteCode"]
    async with ann.socket() as hosts_socket, bob.socket() as socket:
        await (await follow_table(hosts_socket, game_id)).next()
        assert await (await follow_table(socket, game_id)).error_code() == "NOT_FOUND"
        assert await say(bob, game_id, "HELLO") == {"code": "NOT_FOUND"}

        await bob.do("joinGame", BRIEF_UPDATE, gameId=game_id, inviteCode=code)
        news = await follow_table(socket, game_id)
        assert (await news.next())["said"] == []

        await ann.do("removePlayer", BRIEF_UPDATE, gameId=game_id, color="YELLOW")
        await say(ann, game_id, "GOODBYE")
        assert await news.error_code() == "NOT_FOUND"


async def test_a_members_first_update_counts_them_as_connected(ann, bob):
    game_id = await open_table(ann, bob)
    selection = "{ version game { presence { connected } } }"

    async with ann.watch(game_id, selection) as for_ann:
        await for_ann.next()
        async with bob.watch(game_id, selection) as for_bob:
            first = await for_bob.next()

    assert first["game"]["presence"]["connected"] == ["RED", "YELLOW"]
