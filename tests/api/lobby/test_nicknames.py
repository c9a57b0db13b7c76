"""Naming a seat that is already taken."""

from tests.support.accounts import call
from tests.support.documents import BRIEF_UPDATE
from tests.support.tables import fetch, next_where, open_table, start_table, stored_commands

NAME = """mutation ($id: ID!, $color: Color!, $nickname: String) {
    nameSeat(gameId: $id, color: $color, nickname: $nickname) { ... on Refusal { reason } }
}"""
FOLLOW = """subscription ($id: ID!, $code: String) {
    tableUpdates(gameId: $id, inviteCode: $code) { nicknames { color nickname } }
}"""


async def name(player, game_id, color, nickname):
    """The reason, if it is refused."""
    answer = await player.data(NAME, id=game_id, color=color, nickname=nickname)
    return answer["nameSeat"].get("reason")


async def nicknames(viewer, game_id, **variables):
    game = await viewer.game(game_id, "{ seats { nickname } }", **variables)
    return [seat["nickname"] for seat in game["seats"]]


async def test_a_taken_seat_is_named_for_members_alone_and_outside_the_log(
    ann, bob, cleo, server, other_server
):
    game_id = await open_table(ann, bob, visibility="PRIVATE", nickname="Zoe")
    code = (await ann.game(game_id, "{ inviteCode }"))["inviteCode"]
    log = await stored_commands(server, game_id)

    async with bob.through(other_server).socket() as socket, cleo.socket() as watching:
        news = await socket.start(FOLLOW, id=game_id)
        await news.next()
        assert await name(ann, game_id, "RED", "  Zoé   B ") is None
        assert await name(ann, game_id, "YELLOW", "Tom") is None
        both = [{"color": "RED", "nickname": "Zoé B"}, {"color": "YELLOW", "nickname": "Tom"}]
        await next_where(news, lambda update: update["nicknames"] == both)
        outsiders = await watching.start(FOLLOW, id=game_id, code=code)
        assert await outsiders.next() == {"nicknames": []}

    assert await nicknames(bob, game_id) == ["Zoé B", "Tom"]
    assert await nicknames(cleo, game_id, inviteCode=code) == [None, None]
    assert await stored_commands(server, game_id) == log

    await ann.do("startGame", BRIEF_UPDATE, gameId=game_id)
    assert await name(ann, game_id, "RED", None) is None
    assert await nicknames(bob, game_id) == [None, "Tom"]

    await bob.data("mutation { deleteMe { __typename } }")
    assert await fetch(server, "SELECT FROM typed_texts WHERE game_id = $1", game_id) == []


async def test_a_name_that_may_not_be_given_is_refused_and_the_old_one_stays(ann, bob, cleo):
    game_id = await open_table(ann, bob, bots=["EASY"], visibility="PRIVATE", nickname="Zoé")
    public = await open_table(ann)

    for player, color in [(bob, "RED"), (ann, "GREEN"), (ann, "BLUE")]:
        assert await name(player, game_id, color, "Tom") == "CANNOT_NAME_SEAT"
    for text in ("", "  ", "x" * 21, "a\0b"):
        assert await name(ann, game_id, "RED", text) == "INVALID_NICKNAME"
    assert await name(cleo, game_id, "RED", "Tom") == "NO_SUCH_GAME"
    assert await name(ann, public, "RED", "Tom") == "NICKNAME_NEEDS_PRIVATE_GAME"
    for command in ("startGame", "endGame"):
        await ann.do(command, BRIEF_UPDATE, gameId=game_id)
    assert await name(ann, game_id, "RED", "Tom") == "GAME_ENDED"

    assert await nicknames(ann, game_id) == ["Zoé", None, None]


async def test_no_nickname_carries_words_past_a_block_but_one_can_be_removed(ann, bob, cleo):
    game_id = await start_table(ann, bob, cleo, visibility="PRIVATE")
    await name(bob, game_id, "YELLOW", "Ann is slow")

    await call(ann, "blockPlayer", playerId=bob.id)

    for player in (ann, bob):
        assert await name(player, game_id, "YELLOW", "So there") == "NAMING_UNAVAILABLE"
    assert await name(ann, game_id, "YELLOW", None) is None
    assert await name(cleo, game_id, "GREEN", "Cléo") is None
    assert await nicknames(ann, game_id) == [None, None, "Cléo"]
