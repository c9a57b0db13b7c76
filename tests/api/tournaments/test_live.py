"""Following a tournament, and arenas, which pair those who do."""

from datetime import UTC, datetime, timedelta

from tests.support.documents import BRIEF_UPDATE
from tests.support.tournaments import Hosted, guests, places

UPDATES = """subscription ($id: ID!, $code: String) {
    tournamentUpdates(tournamentId: $id, inviteCode: $code) %s
}"""
ENTRY = """subscription ($id: ID!) {
    myTournamentEntry(tournamentId: $id) { status entrant { state } game { id myColors } }
}"""
NOTICES = """subscription {
    myUpdates(tournaments: true) { kind gameIfAny { tournamentId } tournament { id } }
}"""


async def first_with(stream, **expected):
    while not expected.items() <= (update := await stream.next()).items():
        pass
    return update


async def test_a_watcher_on_another_replica_sees_names_once_they_enter(host, ann, other_server):
    hosted, ann = await Hosted.open(host, name="Ours"), ann.through(other_server)
    async with ann.socket() as socket:
        refused = await socket.start(UPDATES % "{ id }", id=hosted.id)
        updates = await socket.start(
            UPDATES % "{ name entrantCount }", id=hosted.id, code=hosted.code
        )
        assert await refused.error_code() == "NOT_FOUND"
        assert (await updates.next())["name"] != "Ours"

        await hosted.join(ann.through(host.server))

        assert await updates.next() == {"name": "Ours", "entrantCount": 1}


async def test_a_field_that_depends_on_the_viewer_is_not_shared(host, ann, bob, anybody):
    hosted = await Hosted.open(host, ann, bob, visibility="PUBLIC")
    document, seen = UPDATES % "{ isHost me { player { id } } }", []

    for viewer in anybody, ann, bob, host:
        async with viewer.socket() as socket:
            update = await (await socket.start(document, id=hosted.id)).next()
            seen.append((update["isHost"], update["me"] and update["me"]["player"]["id"]))

    assert seen == [(False, None), (False, ann.id), (False, bob.id), (True, None)]
    await hosted.send("endTournament")


async def test_an_entrant_is_taken_to_their_game_and_back(host, ann, bob):
    hosted = await Hosted.open(host, ann, bob)
    async with ann.socket() as socket:
        entry = await socket.start(ENTRY, id=hosted.id)
        assert await entry.next() == {
            "status": "OPEN",
            "entrant": {"state": "WAITING"},
            "game": None,
        }

        await hosted.send("startTournament")
        while not (game := (await entry.next())["game"]):
            pass
        await hosted.play_round()

        assert len(game["myColors"]) == 1
        assert (await first_with(entry, status="FINISHED"))["game"] is None


async def test_a_program_is_told_of_its_game_its_bye_and_the_end(host, ann, bob, cleo):
    hosted = await Hosted.started(host, ann, bob, cleo)
    (match,) = await hosted.matches()
    (rested,) = {ann, bob, cleo} - set(match.players.values())
    async with rested.socket() as resting, match.players["RED"].socket() as playing:
        byes, games = await resting.start(NOTICES), await playing.start(NOTICES)
        released = await resting.start("subscription { myUpdates { kind game { id } } }")
        about = {"gameIfAny": None, "tournament": {"id": hosted.id}}
        assert await byes.next() == {"kind": "TOURNAMENT_BYE"} | about
        assert (await first_with(games, kind="MATCHED"))["gameIfAny"] == {"tournamentId": hosted.id}

        await hosted.send("endTournament")

        assert await byes.next() == {"kind": "TOURNAMENT_ENDED"} | about
        # A client that has not asked hears of nothing until the player has a game.
        await Hosted.started(host, rested, match.players["RED"])
        assert (await released.next())["kind"] == "MATCHED"


async def test_a_program_is_told_of_its_removal_from_a_tournament_entered_later(host, ann):
    hosted = await Hosted.open(host)
    async with ann.socket() as socket:
        notices = await socket.start(NOTICES)
        await hosted.join(ann)

        await hosted.send("removeEntrant", playerId=ann.id)

        notice = await notices.next()
    assert (notice["kind"], notice["tournament"]) == ("TOURNAMENT_OUT", {"id": hosted.id})


async def test_notices_that_may_have_no_game_refuse_to_select_it(ann):
    async with ann.socket() as socket:
        notices = await socket.start(
            "subscription { myUpdates(tournaments: true) { game { id } } }"
        )

        assert await notices.error_code() == "INVALID_INPUT"


async def test_the_home_page_hears_of_a_new_public_tournament(host, ann, bob, other_server):
    async with ann.through(other_server).socket() as socket:
        lists = await socket.start("subscription { publicTournamentUpdates { id status } }")
        await lists.next()

        hosted = await Hosted.started(host, ann, bob, visibility="PUBLIC")

        while {"id": hosted.id, "status": "RUNNING"} not in await lists.next():
            pass
    await hosted.send("endTournament")


async def test_an_arena_pairs_again_but_not_one_who_resigned_early(host, http, server):
    first, second, third = await guests(http, server, 3)
    hosted = await Hosted.started(host, first, second, format="ARENA")
    game_id = await hosted.game_of(first)
    await hosted.join(third)

    await second.do("leaveGame", BRIEF_UPDATE, gameId=game_id)

    assert await hosted.game_of(third) == await hosted.game_of(first) != game_id
    await hosted.send("leaveTournament", second)
    await hosted.join(second)
    held = (await hosted.read(second, "{ me { state waitsUntil } }"))["me"]
    wait = datetime.fromisoformat(held["waitsUntil"]) - datetime.now(UTC)
    assert held["state"] == "PENALTY"
    assert timedelta(seconds=20) < wait <= timedelta(minutes=1)
    await hosted.send("endTournament")
    standings = places(await hosted.until(status="FINISHED"))
    assert [standings[it.id]["played"] for it in (first, second, third)] == [2, 1, 1]
