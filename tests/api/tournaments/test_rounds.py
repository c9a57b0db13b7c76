"""Tournaments in rounds, through the API."""

import base64
import csv
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.accounts import call
from tests.support.documents import BRIEF_UPDATE
from tests.support.tournaments import Hosted, bot_of, guests, places, won_by_red

RESULTS = """{ me { results { round gameId points isPlaying rivals { player { id } } } } }"""


async def test_three_rounds_with_a_late_comer_and_one_who_leaves(host, http, server, other_server):
    late, *early = await guests(http, server, 5)
    early[0] = early[0].through(other_server)
    hosted = await Hosted.started(host, *early, rounds=3)

    assert (await hosted.join(late))["me"]["state"] == "WAITING"
    first = await hosted.play_round()
    await hosted.until(round=2)
    second = await hosted.matches()
    leaver = second[0].players["RED"]
    assert (await hosted.send("leaveTournament", leaver))["me"]["state"] == "STEPPED_OUT"
    for match in second:
        await won_by_red(match)
    await hosted.until(round=3)
    third = await hosted.play_round()
    finished = await hosted.until(status="FINISHED")

    matches, standings = [*first, *second, *third], places(finished)
    assert len({frozenset(it.id for it in match.players.values()) for match in matches}) == 6
    assert leaver not in [player for match in third for player in match.players.values()]
    assert sum(place["byes"] for place in standings.values()) == 1
    for player, place in standings.items():
        wins = sum(match.players["RED"].id == player for match in matches)
        assert place["points"] == 12 * (wins + place["byes"])
    results = (await hosted.read(late, RESULTS))["me"]["results"]
    assert [result["round"] for result in results] == [3, 2]
    assert sum(result["points"] for result in results) == standings[late.id]["points"]
    for player in hosted.entrants.values():  # with a bye or without
        select = "{ me { all: results { round } second: results(first: 1, skip: 1) { round } } }"
        seen = (await hosted.read(player, select))["me"]
        assert seen["second"] == seen["all"][1:2] != []


async def test_a_table_of_three_scores_12_6_and_0(host, ann, bob, cleo):
    hosted = await Hosted.started(host, ann, bob, cleo, tableSize=4)

    (match,) = await hosted.play_round()

    standings = places(await hosted.until(status="FINISHED"))
    assert [standings[it.id]["points"] for it in match.players.values()] == [12, 6, 0]
    assert [standings[it.id]["tieBreak"] for it in match.players.values()] == [3, 6, 9]


async def test_the_next_round_waits_for_the_break(host, ann, bob):
    hosted = await Hosted.started(host, ann, bob, rounds=2, breakSeconds=600)

    await hosted.play_round()

    resting = await hosted.until(tablesPlaying=0)
    wait = datetime.fromisoformat(resting["nextRoundAt"]) - datetime.now(UTC)
    assert resting["round"] == 1
    assert timedelta(minutes=9) < wait <= timedelta(minutes=10)


async def test_a_round_waits_for_a_second_entrant_and_goes_on_when_one_comes(host, ann, bob, cleo):
    hosted = await Hosted.started(host, ann, bob, rounds=2)
    async with ann.socket() as socket:
        notices = await socket.start(
            "subscription { myUpdates(tournaments: true) { kind tournament { waitsUntil } } }"
        )
        await hosted.send("leaveTournament", bob)
        await hosted.play_round()
        while not ((notice := await notices.next())["tournament"] or {}).get("waitsUntil"):
            pass

    await hosted.join(cleo)

    assert notice["kind"] == "TOURNAMENT_WAIT"
    assert await hosted.game_of(cleo) == await hosted.game_of(ann)
    assert (await hosted.read())["waitsUntil"] is None


async def test_two_on_either_side_of_a_block_never_meet(host, ann, bob, cleo):
    await call(bob, "blockPlayer", playerId=ann.id)
    hosted = await Hosted.started(host, ann, bob, cleo, tableSize=3)

    (match,) = await hosted.matches()

    assert len(match.players) == 2
    assert cleo in match.players.values()
    assert sum(place["byes"] for place in places(await hosted.read()).values()) == 1


async def test_the_host_ends_a_table_and_then_the_tournament_which_moves_no_rating(
    host, http, server
):
    hosted = await Hosted.started(
        host, *await guests(http, server, 4), rounds=5, visibility="PUBLIC", rated=True
    )
    first, second = await hosted.matches()
    await first.play(4, to_win=False)
    await second.play(2, to_win=False)

    refused = await hosted.send("endTournamentGame", first.players["RED"], gameId=first.id)
    after_one = await hosted.send("endTournamentGame", gameId=first.id)
    await hosted.send("endTournament")

    assert refused["reason"] == "TOURNAMENT_HOST_ONLY"
    assert after_one["tablesPlaying"] == 1
    standings = places(await hosted.until(status="FINISHED", round=1))
    assert [standings[it.id]["points"] for it in first.players.values()] == [6, 6]
    assert sorted(standings[it.id]["points"] for it in second.players.values()) == [0, 12]
    game = await host.game(first.id, "{ status unratedReason tournamentId }")
    assert game == {"status": "FINISHED", "unratedReason": "ENDED_EARLY", "tournamentId": hosted.id}


async def test_the_host_cannot_end_a_game_of_another_tournament(host, ann, bob):
    ours, theirs = await Hosted.open(host), await Hosted.started(host, ann, bob)

    answer = await ours.send("endTournamentGame", gameId=await theirs.game_of(ann))

    assert answer["reason"] == "NO_SUCH_GAME"
    assert (await theirs.read())["tablesPlaying"] == 1


async def test_a_removed_entrant_resigns_and_cannot_come_back(host, ann, bob):
    hosted = await Hosted.open(host, ann, rounds=2, breakSeconds=600)
    await hosted.join(bob, nickname="Rude")
    await hosted.send("startTournament")
    (match,) = await hosted.matches()
    await match.play(4, to_win=False)

    await hosted.send("removeEntrant", playerId=bob.id)

    standings = places(await hosted.until(tablesPlaying=0))
    assert (standings[ann.id]["points"], standings[bob.id]["state"]) == (12, "REMOVED")
    assert standings[bob.id]["nickname"] is None
    assert (await hosted.join(bob))["reason"] == "REMOVED_FROM_TOURNAMENT"
    assert (await hosted.read(bob))["inviteCode"] is None


async def test_a_seat_that_made_no_move_gets_nothing_even_if_it_wins(host, ann, bob):
    hosted = await Hosted.started(host, ann, bob)

    await bob.do("leaveGame", BRIEF_UPDATE, gameId=await hosted.game_of(bob))

    standings = places(await hosted.until(status="FINISHED"))
    assert [(it["rank"], it["points"], it["played"]) for it in standings.values()] == [
        (1, 0, 1)
    ] * 2


@pytest.mark.lengthy
async def test_a_table_to_which_nobody_comes_ends_by_its_missed_turns(host, ann, bob):
    hosted = await Hosted.started(host, ann, bob, rounds=2, breakSeconds=600, turnSeconds=1)
    game_id = await hosted.game_of(ann)

    standings = places(await hosted.until(tablesPlaying=0))

    events = (await host.game(game_id, "{ events { __typename } }"))["events"]
    assert events.count({"__typename": "TurnTimedOut"}) == 5
    (out,) = (player for player, place in standings.items() if place["missedTurns"])
    assert standings[out]["state"] == "STEPPED_OUT"
    assert (await hosted.join(hosted.entrants[out]))["me"]["state"] == "WAITING"


async def test_the_servers_bots_enter_only_a_tournament_for_bots(host, ann):
    for_people, ladder = await Hosted.open(host), await Hosted.open(host, forBots=True, tableSize=4)
    bot = await bot_of(host)

    assert (await for_people.send("addTournamentBot"))["reason"] == "TOURNAMENT_TAKES_NO_BOT"
    assert (await for_people.join(bot))["reason"] == "TOURNAMENT_TAKES_NO_BOT"
    assert (await ladder.join(ann))["reason"] == "TOURNAMENT_FOR_BOTS"
    for command_id in "aabcd":
        added = await ladder.send("addTournamentBot", level="EASY", commandId=command_id)
    assert added["entrantCount"] == 4
    fifth = await ladder.send("addTournamentBot", level="EASY")
    assert fifth["reason"] == "TOO_MANY_TOURNAMENT_BOTS"
    await ladder.join(bot)
    await ladder.send("startTournament")
    game = await bot.game(await ladder.game_of(bot), "{ seats { botLevel } }")
    assert {seat["botLevel"] for seat in game["seats"]} == {None, "EASY"}
    await ladder.send("endTournament")
    assert {it["played"] for it in places(await ladder.until(status="FINISHED")).values()} == {1}


async def test_games_and_standings_come_in_pages(host, http, server):
    hosted = await Hosted.started(host, *await guests(http, server, 6))
    matches = await hosted.matches()

    async def all_of(field, node):
        nodes, after, has_more = [], "null", True
        while has_more:
            select = f"{{ edges {{ node {node} }} pageInfo {{ hasNextPage endCursor }} }}"
            page = (
                await hosted.read(select=f"{{ it: {field}(first: 2, after: {after}) {select} }}")
            )["it"]
            nodes += [edge["node"] for edge in page["edges"]]
            has_more, after = page["pageInfo"]["hasNextPage"], f'"{page["pageInfo"]["endCursor"]}"'
        return nodes

    assert await all_of("games", "{ id }") == [{"id": match.id} for match in reversed(matches)]
    assert await all_of("tables", "{ number }") == [{"number": number} for number in (1, 2, 3)]
    entrants = await all_of("standings", "{ player { id } }")
    assert [entrant["player"]["id"] for entrant in entrants] == list(hosted.entrants)
    for arguments, reason in ("first: 101", "OUT_OF_RANGE"), ('after: "x"', "INVALID_CURSOR"):
        query = f'{{ tournament(id: "{hosted.id}") {{ standings({arguments}) {{ __typename }} }} }}'
        assert (await host.request(query))["errors"][0]["extensions"]["reason"] == reason


async def test_the_sheet_keeps_a_nickname_as_text_and_from_strangers(host, ann, bob, anybody):
    hosted = await Hosted.open(host)
    await hosted.join(ann, nickname="=1+1")
    await hosted.join(bob, nickname='Zoé; "Z"')
    await hosted.send("startTournament")
    await hosted.play_round()
    await hosted.until(status="FINISHED")

    async def rows_for(viewer):
        found = await hosted.read(viewer, '{ sheet(language: "fr") { base64 } }', hosted.code)
        text = base64.b64decode(found["sheet"]["base64"]).decode("utf-8-sig")
        return list(csv.reader(text.splitlines(), delimiter=";"))

    header, winner, loser = await rows_for(host)
    assert header[:3] == ["Rang", "Joueur", "Surnom"]
    assert {winner[2], loser[2]} == {"'=1+1", 'Zoé; "Z"'}
    assert (winner[3:], loser[3:]) == (["12", "0,00", "1", "0"], ["0", "12,00", "1", "0"])
    assert [row[2] for row in await rows_for(anybody)] == ["Surnom", "", ""]
