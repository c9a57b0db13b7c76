"""What a moderator reads of a private tournament's game."""

from tests.support.moderation import console, report, reports_about
from tests.support.tournaments import Hosted, with_login

GAME = "{ tournamentId seats { nickname } startingSeats { nickname } }"


async def test_a_replay_shows_no_entrants_nickname(ann, bob, moderator, http, server):
    hosted = await Hosted.open(await with_login(http, server))
    await hosted.join(ann, nickname="Annie")
    await hosted.join(bob, nickname="Bobby")
    await hosted.send("startTournament")
    game_id = await hosted.game_of(ann)
    await report(ann, game_id, bob)

    (reported,) = await reports_about(moderator, bob, f"game {GAME}")
    by_id = await console(moderator, f'game(id: "{game_id}") {GAME}')

    assert {"nickname": "Bobby"} in (await ann.game(game_id, GAME))["startingSeats"]
    unnamed = [{"nickname": None}] * 2
    expected = {"game": {"seats": unnamed, "startingSeats": unnamed, "tournamentId": None}}
    assert reported == by_id == expected
