"""What docs/adding-a-game.md promises, on a copy of the project that has followed it."""

import asyncio
import json
import re

import pytest

from tests.support.clients import Client, eventually
from tests.support.servers import create_database
from tests.support.tables import guests, matched, open_table, quick_match, refusal, start_table
from tests.support.tutorial import code_blocks, project_with_connect_four

pytestmark = pytest.mark.lengthy

RULES = {"connectFour": {}}
EVENT = "{ __typename version ... on DiscDropped { color column row } }"
GRID = "{ ... on ConnectFourState { columns } }"
GAME = f"""{{
    kind status rated maxPlayers waitingFor myColors
    rules {{ ... on ConnectFourRules {{ columns }} }}
    seats {{ color rank }} state {GRID} events {EVENT}
}}"""
DROP = """mutation ($input: DropDiscInput!) {
    dropDisc(input: $input) { ... on GameUpdate { version } ... on Refusal { code } }
}"""


@pytest.fixture(scope="module")
def project():
    with project_with_connect_four() as copy:
        yield copy


@pytest.fixture(scope="module")
def urls(embedded):
    url = asyncio.run(create_database(embedded.database_url))
    return {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="module")
def tutorial_server(project, urls):
    with project.server(**urls) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
async def players(http, tutorial_server):
    return await guests(http, [tutorial_server], 2)


async def drop(player, game_id, column, **fields):
    answer = await player.data(DROP, input={"gameId": game_id, "column": column, **fields})
    return answer["dropDisc"]


async def in_order_of_play(players, game_id):
    game = await players[0].game(game_id, GAME)
    return players if game["waitingFor"] == game["myColors"] else players[::-1]


async def play_to_a_win(players, game_id):
    """Whoever begins stacks four discs in column 0. Returns the winner and the loser."""
    first, second = await in_order_of_play(players, game_id)
    for player, column in [(first, 0), (second, 1)] * 3 + [(first, 0)]:
        assert "version" in await drop(player, game_id, column)
    return first, second


async def won_game(players):
    game_id = await start_table(*players, rules=RULES)
    await play_to_a_win(players, game_id)
    return game_id


async def once_finished(viewer, game_id):
    async def finished():
        game = await viewer.game(game_id, GAME)
        return game["status"] == "FINISHED" and game

    return await eventually(finished)


def discs_in(events):
    return [event for event in events if event["__typename"] == "DiscDropped"]


async def test_the_product_ships_without_the_game(anybody):
    kinds = await anybody.data('{ __type(name: "GameKind") { enumValues { name } } }')

    assert [value["name"] for value in kinds["__type"]["enumValues"]] == ["LABYRINTH", "MAYAGE"]


async def test_the_tutorials_mutation_opens_a_table_for_two(players):
    (mutation,) = code_blocks("graphql")

    game = (await players[0].data(mutation))["createGame"]["game"]

    assert (game["kind"], game["maxPlayers"]) == ("CONNECT_FOUR", 2)


async def test_a_game_is_played_and_watched_to_its_end(players, http, tutorial_server):
    game_id = await start_table(*players, rules={"connectFour": {"columns": 5}})
    spectator = Client(http, tutorial_server)

    async with spectator.watch(game_id, f"{{ events {EVENT} }}", afterVersion=0) as watch:
        winner, _ = await play_to_a_win(players, game_id)
        watched = [event for update in await watch.to_the_end() for event in update["events"]]

    game = await winner.game(game_id, GAME)
    won, lost = (disc["color"] for disc in discs_in(watched)[:2])
    assert game["myColors"] == [won]
    assert game["rules"] == {"columns": 5}
    assert game["state"]["columns"] == [[won] * 4, [lost] * 3, [], [], []]
    assert {seat["color"]: seat["rank"] for seat in game["seats"]} == {won: 1, lost: 2}
    assert watched == game["events"]


async def test_a_bad_move_is_refused_and_a_retried_one_is_played_once(players):
    game_id = await start_table(*players, rules=RULES)
    first, second = await in_order_of_play(players, game_id)

    assert await drop(second, game_id, 0) == {"code": "NOT_YOUR_TURN"}
    assert await drop(first, game_id, 7) == {"code": "INVALID_INPUT"}
    assert await refusal(first, "rollDie", gameId=game_id) == "WRONG_PHASE"
    answers = [await drop(first, game_id, 3, commandId="once") for _ in range(2)]

    assert answers[0] == answers[1]
    assert len(discs_in((await first.game(game_id, GAME))["events"])) == 1


async def test_only_two_may_sit(players, http, tutorial_server):
    host, third = players[0], await Client(http, tutorial_server).sign_in()
    game_id = await open_table(*players, rules=RULES, maxPlayers=4)

    assert await refusal(third, "joinGame", gameId=game_id) == "GAME_FULL"
    assert await refusal(host, "addBot", gameId=game_id) == "GAME_FULL"
    assert await refusal(host, "createGame", rules=RULES, maxPlayers=1) == "INVALID_INPUT"
    assert await quick_match(third, RULES, players=3) == {"code": "INVALID_INPUT"}


async def test_the_clock_plays_for_a_seat_that_runs_out_of_time(players):
    game_id = await start_table(*players, rules=RULES, turnSeconds=1)

    events = (await once_finished(players[0], game_id))["events"]

    names = [event["__typename"] for event in events]
    assert names[names.index("TurnTimedOut") + 1] == "DiscDropped"
    assert names[-2:] == ["PlayerResigned", "GameFinished"]


async def test_two_bots_play_a_game_out(players):
    game_id = await start_table(players[0], rules=RULES, bots=["EASY", "HARD"], sit=False)

    game = await once_finished(players[0], game_id)

    assert len(discs_in(game["events"])) == sum(map(len, game["state"]["columns"])) >= 7


async def test_a_quick_match_is_rated_on_the_games_own_leaderboard(players):
    for player in players:
        await quick_match(player, RULES)
    game_id, _ = await matched(*players)

    winner, loser = await play_to_a_win(players, game_id)

    async def leaderboard(pool="CONNECT_FOUR"):
        query = (
            f"{{ leaderboard(pool: {pool}) {{ edges {{ node {{ rating player {{ id }} }} }} }} }}"
        )
        return [edge["node"] for edge in (await winner.data(query))["leaderboard"]["edges"]]

    best, worst = await eventually(leaderboard)
    assert (best["player"]["id"], worst["player"]["id"]) == (winner.id, loser.id)
    assert best["rating"] > 1000 > worst["rating"]
    assert await leaderboard("LABYRINTH") == []


async def test_a_replay_shows_the_grid_after_each_disc(players):
    game_id = await won_game(players)
    grid = [[] for _ in range(7)]

    for disc in discs_in((await players[0].game(game_id, GAME))["events"]):
        grid[disc["column"]].append(disc["color"])
        past = await players[0].game(game_id, f"{{ state(atVersion: {disc['version']}) {GRID} }}")
        assert past["state"]["columns"] == grid

    assert sum(map(len, grid)) == 7


async def test_a_rematch_starts_once_both_ask(players):
    game_id = await won_game(players)
    ask = "mutation ($id: ID!) { rematch(gameId: $id) { ... on GameUpdate { game { id } } } }"

    for player in players:
        rematch = (await player.data(ask, id=game_id))["rematch"]["game"]["id"]

    game = await players[0].game(rematch, GAME)
    assert (game["kind"], game["status"]) == ("CONNECT_FOUR", "PLAYING")


async def test_statistics_count_the_game(players):
    await won_game(players)
    query = "{ playerRecord(filter: {kind: CONNECT_FOUR}) { wins { trials } } }"

    async def games_played():
        return (await players[0].data(query))["playerRecord"]["wins"]["trials"]

    assert await eventually(games_played) == 1


async def test_verify_finds_no_fault(players, project, urls):
    await won_game(players)

    printed = project.tool("tablee", "verify", **urls)

    assert re.search(r"Checked [1-9]\d* games", printed)
    assert "Faults: 0" in printed


async def test_an_export_holds_the_discs(players, project, urls, tmp_path):
    game_id = await won_game(players)

    project.tool(
        "tablee", "export", "--game=connect_four", "--format=ndjson", f"--out={tmp_path}", **urls
    )

    rows = map(json.loads, (tmp_path / "events.ndjson").read_text().splitlines())
    discs = [row for row in rows if (row["game_id"], row["type"]) == (game_id, "DiscDropped")]
    assert [disc["data"]["column"] for disc in discs] == [0, 1, 0, 1, 0, 1, 0]


def test_in_a_simulation_the_hard_bot_beats_the_easy_one(project):
    printed = project.tool(
        "tablee", "simulate", "--game=connect-four", "--seats=easy,hard", "--games=40", "--json"
    )

    balance = json.loads(printed)
    assert balance["played_out"] == 40
    assert balance["score"][0] < balance["score"][1]


@pytest.mark.timeout(900)
async def test_the_tutorials_commands_succeed(players, project, urls):
    """They include ruff, mypy, lint-imports, and the example's own tests."""
    game_id = await won_game(players)
    commands = [
        line.replace("GAME_ID", game_id)
        for block in code_blocks("sh")
        for line in block.splitlines()
        if line.startswith(".venv/")
    ]

    assert {".venv/bin/mypy", ".venv/bin/lint-imports"} <= set(commands)
    for command in commands:
        project.run("sh", "-c", command, **urls)
