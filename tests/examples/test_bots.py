"""The example bots, each in a process of its own, as their readers would run them."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.dropping_proxy import DroppingProxy
from tests.clients.guide import snippets
from tests.clients.programs import require_node, running
from tests.support.accounts import call, register
from tests.support.clients import PATIENCE, Client, eventually
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

BOTS = Path(__file__).parents[2] / "examples" / "bots"
PYTHON_BOT = BOTS / "python" / "bot.py"
TYPESCRIPT = BOTS / "typescript"
REGISTER = """mutation ($login: String!) {
    register(login: $login, password: "a maze of twisty passages") { ... on SignedIn { token } }
}"""
(MAKE_BOT,) = (document for document in snippets("graphql") if "createBot" in document)
OUTCOME = re.compile(r"Game (\S+) is FINISHED\. (\w+) has rank (\d)\.")


@pytest.fixture
def python():
    return [sys.executable, PYTHON_BOT]


@pytest.fixture(scope="module")
def typescript():
    """Generates its types from the published schema, and checks the bot against them."""
    node = require_node(TYPESCRIPT)
    subprocess.run(["npm", "run", "--silent", "build"], cwd=TYPESCRIPT, check=True)
    return [node, TYPESCRIPT / "dist" / "bot.js"]


@pytest.fixture
def rival(request):
    return request.getfixturevalue(request.param)


async def bot_tokens(http, server):
    tokens = []
    for login in ("ada", "grace"):
        owner = await Client(http, server).sign_in()
        registered = await owner.data(REGISTER, login=login)
        owner.token = registered["register"]["token"]
        tokens.append((await owner.data(MAKE_BOT))["createBot"]["token"])
    return tokens


@pytest.mark.parametrize(
    ("rival", "have_accounts"),
    [("python", False), ("typescript", False), ("typescript", True)],
    indirect=["rival"],
)
@pytest.mark.lengthy
async def test_two_bots_meet_and_finish_their_game_through_a_restart(
    python, rival, have_accounts, embedded, database_url, http
):
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as server:
        # A guest never meets a bot account, so the two sign in the same way.
        tokens = await bot_tokens(http, server) if have_accounts else ["", ""]
        settings = [os.environ | {"TABLEE_URL": server.url, "TABLEE_TOKEN": t} for t in tokens]
        async with (
            running(*python, env=settings[0]) as first,
            running(*rival, env=settings[1]) as second,
        ):
            for _ in range(3):
                assert "plays" in await second.line()
            second.process.send_signal(signal.SIGSTOP)  # or the game might end first
            await asyncio.to_thread(server.kill)
            second.process.send_signal(signal.SIGCONT)
            await asyncio.to_thread(server.start)

            outputs = [await first.rest(), await second.rest()]

        (game_id, color, rank), (same_id, *other) = (OUTCOME.search(o).groups() for o in outputs)
        game = await Client(http, server).game(game_id, "{ seats { color rank player { isBot } } }")
        assert "Traceback" not in server.log

    assert "plays" in outputs[0].partition("Lost the connection")[2]
    assert game_id == same_id
    assert [seat["player"]["isBot"] for seat in game["seats"]] == [have_accounts] * 2
    assert {seat["color"]: str(seat["rank"]) for seat in game["seats"]} == dict(
        [(color, rank), other]
    )


HURRIED_PYTHON = """import asyncio, os, runpy, sys
sys.path.insert(0, os.path.dirname(sys.argv[1]))
sleep = asyncio.sleep
asyncio.sleep = lambda seconds: sleep(seconds / 1000)
runpy.run_path(sys.argv.pop(1), run_name="__main__")"""
HURRIED_NODE = """data:text/javascript,import timers from "node:timers/promises";
import { syncBuiltinESMExports } from "node:module";
const sleep = timers.setTimeout;
timers.setTimeout = (ms) => sleep(ms / 1000);
const later = setTimeout;
globalThis.setTimeout = (wake, ms, ...rest) => later(wake, ms / 20, ...rest);
syncBuiltinESMExports();"""


@pytest.mark.parametrize(
    ("rival", "hurry", "complaint"),
    [
        ("python", ["-c", HURRIED_PYTHON], b"refuses the token"),
        pytest.param(
            "typescript", ["--import", HURRIED_NODE], b": 4403", marks=pytest.mark.lengthy
        ),
    ],
    indirect=["rival"],
    ids=["python", "typescript"],
)
async def test_a_bot_outlasts_a_long_outage_but_not_a_refused_token(
    rival, hurry, complaint, server
):
    program, source = rival
    async with DroppingProxy(server) as proxy, asyncio.timeout(PATIENCE):
        proxy.refuse(40)
        settings = os.environ | {"TABLEE_URL": proxy.url, "TABLEE_TOKEN": "expired"}
        async with running(program, *hurry, source, env=settings, stderr=subprocess.PIPE) as bot:
            _, said = await bot.process.communicate()

    assert (proxy.to_refuse, bot.process.returncode) == (0, 1)
    assert complaint in said


async def resigns_after_an_outage(person, game_id, bot, proxy):
    """The bot must notice a silent drop, outlast 40 refusals, and then take its turn."""
    game = await person.game(game_id, "{ myColors }")

    async def is_my_turn():
        return (await person.game(game_id, "{ waitingFor }"))["waitingFor"] == game["myColors"]

    await eventually(is_my_turn)
    proxy.forget()
    proxy.to_refuse = 40
    match = Match(game_id, dict.fromkeys(["RED", *game["myColors"]], person), None)
    await match.play(2, to_win=False)
    await eventually(is_my_turn)
    await person.do("leaveGame", gameId=game_id)
    while not (outcome := OUTCOME.search(await bot.line())):
        pass
    assert (proxy.to_refuse, outcome[1], outcome[3]) == (0, game_id, "1")


@pytest.mark.lengthy
async def test_the_typescript_bot_plays_on_after_a_silent_outage(typescript, own_urls, http):
    node, source = typescript
    with Server(**own_urls) as server:
        person = await Client(http, server).sign_in()
        await person.data(
            "mutation { quickMatch(input: { rules: { labyrinth: {} } }) { __typename } }"
        )

        async def matched():
            return (await person.data("{ myTicket { game { id } } }"))["myTicket"]["game"]

        async with DroppingProxy(server) as proxy:
            settings = os.environ | {"TABLEE_URL": proxy.url}
            async with running(node, "--import", HURRIED_NODE, source, env=settings) as bot:
                game = await eventually(matched)
                await resigns_after_an_outage(person, game["id"], bot, proxy)


@pytest.mark.lengthy
async def test_the_python_bot_takes_challenges_through_silent_outages(server, ann, bob):
    await register(bob)
    made = (await bob.data(MAKE_BOT))["createBot"]
    rival = {"playerId": made["bot"]["player"]["id"], "rules": {"labyrinth": {}}}
    program = (sys.executable, "-uc", HURRIED_PYTHON, PYTHON_BOT.with_name("challenges.py"))

    async def is_listed():
        listed = (await ann.data("{ botsOnline { player { id } } }"))["botsOnline"]
        return {"player": {"id": rival["playerId"]}} in listed

    async def accepted():
        return (await ann.data("{ myChallenges { gameId } }"))["myChallenges"][0]["gameId"]

    async with DroppingProxy(server) as proxy:
        settings = os.environ | {"TABLEE_URL": proxy.url, "TABLEE_TOKEN": made["token"]}
        async with running(*program, env=settings) as bot:
            for _ in range(2):
                await eventually(is_listed)
                assert (await call(ann, "challenge", input=rival))["__typename"] == "Challenge"
                await resigns_after_an_outage(ann, await eventually(accepted), bot, proxy)


@pytest.mark.parametrize("source", [PYTHON_BOT, TYPESCRIPT / "bot.ts"], ids=lambda path: path.name)
def test_a_bot_is_under_150_lines(source):
    assert len(source.read_text().splitlines()) < 150
