"""A client that knows few of the fields, and keeps the score itself."""

import asyncio
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.tournaments import Hosted, bot_of, guests, places

STANDINGS = "{ status standings { edges { node { rank points played byes player { id } } } } }"
GAMES = "{ games { edges { node { id status tournamentId seats { color rank player { id } } } } } }"
NOTICES = "subscription { myUpdates { kind game { id tournamentId } } }"


async def games_of(hosted, status):
    edges = (await hosted.read(select=GAMES))["games"]["edges"]
    return [edge["node"] for edge in edges if edge["node"]["status"] == status]


async def running(hosted, count):
    async def are_open():
        games = await games_of(hosted, "PLAYING")
        return len(games) == count and games

    return await eventually(are_open)


async def play_a_turn_each(hosted, game):
    players = {seat["color"]: hosted.entrants[seat["player"]["id"]] for seat in game["seats"]}
    await Match(game["id"], players, None).play(2 * len(players), to_win=False)
    return list(players.values())


async def play_out(hosted, game):
    for loser in (await play_a_turn_each(hosted, game))[1:]:
        await loser.do("leaveGame", BRIEF_UPDATE, gameId=game["id"])


async def assert_the_standings_add_up(hosted):
    """N3 and N4, for games in which every seat has moved."""
    await hosted.until(status="FINISHED")
    standings = places(await hosted.read(select=STANDINGS))
    points = Counter({player: 12 * place["byes"] for player, place in standings.items()})
    met = defaultdict(list)
    for game in await games_of(hosted, "FINISHED"):
        ranks = {seat["player"]["id"]: seat["rank"] for seat in game["seats"]}
        for player, rank in ranks.items():
            rivals = [ranks[other] for other in ranks if other != player]
            halves = 2 * sum(other > rank for other in rivals) + rivals.count(rank)
            points[player] += Fraction(6 * halves, len(rivals))
            met[player] += ranks.keys() - {player}
    merits = {
        player: (points[player], Fraction(sum(map(points.get, met[player])), len(met[player]) or 1))
        for player in standings
    }
    assert {player: (it["points"], it["rank"]) for player, it in standings.items()} == {
        player: (merit[0], 1 + sum(other > merit for other in merits.values()))
        for player, merit in merits.items()
    }
    return standings


@pytest.mark.parametrize(("size", "tables", "byes"), [(2, [2, 2], 2), (3, [2, 3], 0)])
async def test_two_rounds_of_five_entrants(host, http, server, size, tables, byes):
    players = await guests(http, server, 5)
    hosted = await Hosted.started(host, *players, rounds=2, tableSize=size)
    meetings = Counter()

    for round_ in 1, 2:
        await hosted.until(round=round_)
        games = await running(hosted, len(tables))
        assert sorted(len(game["seats"]) for game in games) == tables
        await hosted.send("leaveTournament", players[0])
        await hosted.send("joinTournament", players[0])  # the code is not needed again
        play = play_out if round_ == 1 else play_a_turn_each
        await asyncio.gather(*(play(hosted, game) for game in games))
        for game in games:
            meetings.update(combinations(sorted(it["player"]["id"] for it in game["seats"]), 2))
    await hosted.send("endTournament")

    standings = await assert_the_standings_add_up(hosted)
    assert [it["byes"] for it in standings.values() if it["byes"]] == [1] * byes
    assert sum(count > 1 for count in meetings.values()) == size - 2  # the fewest possible


async def test_plain_updates_tell_bots_of_their_game_in_an_arena(host):
    bots = [await bot_of(host), await bot_of(host)]
    hosted = await Hosted.open(host, *bots, format="ARENA", forBots=True)
    async with bots[0].socket() as socket:
        notices = await socket.start(NOTICES)

        await hosted.send("startTournament")

        notice = await notices.next()
    (game,) = await running(hosted, 1)
    assert notice == {"kind": "MATCHED", "game": {"id": game["id"], "tournamentId": hosted.id}}
    await play_a_turn_each(hosted, game)
    await hosted.send("endTournament")
    standings = await assert_the_standings_add_up(hosted)
    assert sum(place["points"] for place in standings.values()) == 12
