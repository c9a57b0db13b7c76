from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.tables import play_with_bots, quick_match

MY_UPDATES = "subscription { myUpdates { kind game { id version myColors } } }"


async def heard(notices):
    notice = await notices.next()
    return notice["kind"], notice["game"]["id"], notice["game"]["version"]


async def test_it_needs_sign_in(anybody):
    async with anybody.socket() as socket:
        assert await (await socket.start(MY_UPDATES)).error_code() == "NOT_SIGNED_IN"


async def test_one_stream_tells_of_turns_in_every_game_old_and_new(ann, bob, other_server):
    waiting = await Match.started(ann, bob, visibility="PRIVATE")
    version = (await ann.game(waiting.id))["version"]

    async with ann.through(other_server).socket() as socket:
        notices = await socket.start(MY_UPDATES)
        assert await heard(notices) == ("MY_TURN", waiting.id, version)

        await waiting.play(1)
        assert await heard(notices) == ("MY_TURN", waiting.id, version + 1)

        await waiting.play(1)
        later = await Match.started(bob, ann)
        *_, bobs_move = await later.play(2)
        assert await heard(notices) == ("MY_TURN", later.id, bobs_move["version"])


async def test_it_tells_of_a_games_end_and_of_a_rematch_offered(ann, bob):
    match = await Match.started(ann, bob, visibility="PRIVATE")
    async with ann.socket() as socket:
        notices = await socket.start(MY_UPDATES)
        await notices.next()

        ended = await bob.do("leaveGame", gameId=match.id)
        assert await heard(notices) == ("GAME_ENDED", match.id, ended["version"])

        await bob.data("mutation ($id: ID!) { rematch(gameId: $id) { __typename } }", id=match.id)
        assert await heard(notices) == ("REMATCH_OFFERED", match.id, ended["version"])

    async with ann.socket() as socket:
        assert (await heard(await socket.start(MY_UPDATES)))[0] == "REMATCH_OFFERED"


async def test_what_is_over_between_two_looks_is_still_told(ann, bob):
    waiting = await Match.started(ann, bob)
    async with ann.socket() as socket:
        notices = await socket.start(MY_UPDATES)
        await notices.next()

        await quick_match(ann, players=4)
        match = (await play_with_bots(ann, "EASY"))["game"]["id"]
        await ann.do("leaveGame", BRIEF_UPDATE, gameId=match)
        brief = await Match.started(bob, ann)
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=brief.id)
        table = await Match.seated(bob, ann, visibility="PRIVATE")
        await bob.do("removePlayer", BRIEF_UPDATE, gameId=table.id, color="YELLOW")

        told = []
        while ("REMOVED", table.id) not in told:
            told.append((await heard(notices))[:2])

    assert (told.count(("MATCHED", match)), told.count(("GAME_ENDED", brief.id))) == (1, 1)
    assert waiting.id not in [game_id for _, game_id in told]
