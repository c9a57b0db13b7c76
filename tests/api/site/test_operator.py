"""What `tablee site` changes, on every replica."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from html import escape

import pytest

from tests.support import tournaments
from tests.support.accounts import call, rated_game
from tests.support.clients import Client, eventually
from tests.support.commands import attempt
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.lessons import Classroom, send
from tests.support.tournaments import Hosted

LABYRINTH = {"labyrinth": {}}
NAME = '<b>"École" & $co</b>'
PAGE = """query ($name: String!, $language: Language!) {
    sitePage(name: $name, language: $language) { title language content }
}"""


async def until(client, **wanted):
    async def holds():
        return (await client.data(f"{{ site {{ {' '.join(wanted)} }} }}"))["site"] == wanted

    await eventually(holds)


async def test_a_name_reaches_the_page_as_text(site, http):
    await site.run("set", "--name", NAME, "--language", "FR")

    await until(Client(http, site.private), name=NAME, language="FR", contact=None)
    page = (await http.get(site.private.address)).text
    assert f"<title>{escape(NAME)}</title>" in page
    assert "<b>" not in page


async def test_the_operators_page_replaces_ours_in_both_languages(site, http, tmp_path):
    reader = Client(http, site.public)
    (tmp_path / "page.md").write_text("# Nos données\n\nRien.\n")

    async def read(name="privacy"):
        return (await reader.data(PAGE, name=name, language="EN"))["sitePage"]

    async def is_french():
        return (await read())["language"] == "FR"

    assert (await read())["title"] == "Privacy"
    assert await read("legal") is await read("\0") is None
    await site.run("publish", "privacy", "fr", tmp_path / "page.md")
    await eventually(is_french)
    assert json.loads((await read())["content"]) == [["p", {}, "Rien."]]


async def test_an_announcement_reaches_every_replica_and_expires(site, http):
    follow = "subscription { siteUpdates { announcement { en fr } } }"
    async with (
        Client(http, site.public).socket() as one,
        Client(http, site.private).socket() as other,
    ):
        streams = [await one.start(follow), await other.start(follow)]
        for stream in streams:
            assert await stream.next() == {"announcement": None}

        await site.run("announce", "--fr", "Bonjour !", "--for", "2s")

        for stream in streams:
            assert await stream.next() == {"announcement": {"en": None, "fr": "Bonjour !"}}
        for stream in streams:
            assert await stream.next() == {"announcement": None}


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["announce"], "Give --en, --fr or both"),
        (["announce", "--en", "x", "--for", "soon"], "such as 90s"),
        (["set", "--name", "x" * 41], "at most 40"),
        (["set", "--address", "games.example/here"], "like https://games.example"),
        (["publish", "../legal", "en", "README.md"], "like legal"),
        (["publish", "legal", "en", "LICENSE"], "must begin with its title"),
    ],
)
async def test_bad_input_gets_one_line_of_advice(site, arguments, advice):
    done = await attempt("site", *arguments, **site.urls)

    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    assert advice in line


@pytest.mark.lengthy
async def test_in_maintenance_games_go_on_and_none_starts_until_it_ends(site, http):
    ann, bob, cleo, dan = await tournaments.guests(http, site.public, 4)
    host = await tournaments.with_login(http, site.public)
    finished, running = await rated_game(ann, bob), await Match.started(ann, bob)
    seated, waiting = await Match.seated(ann, bob), await rated_game(cleo, dan)
    await call(cleo, "rematch", gameId=waiting.id)
    offer = await call(ann, "challenge", input={"playerId": bob.id, "rules": LABYRINTH})
    await call(cleo, "quickMatch", input={"rules": LABYRINTH})
    unstarted = await Hosted.open(host, ann, bob, visibility="PRIVATE")
    between_rounds = await Hosted.started(host, cleo, dan, visibility="PRIVATE", rounds=2)
    gathering, playing = [await Classroom.created(http, site.public) for _ in range(2)]
    await gathering.open()
    await gathering.device("Anouk")
    await playing.start("Anouk Basile", tableSize=2)

    await site.run("maintenance", "on")
    try:
        await until(ann, isInMaintenance=True)
        refused = [
            await call(ann, "createGame", input={"rules": LABYRINTH, "visibility": "PRIVATE"}),
            await call(ann, "startGame", input={"gameId": seated.id}),
            await call(ann, "rematch", gameId=finished.id),
            await call(dan, "rematch", gameId=waiting.id),
            await call(ann, "quickMatch", input={"rules": LABYRINTH}),
            await call(cleo, "playWithBots"),
            await call(dan, "challenge", input={"playerId": cleo.id, "rules": LABYRINTH}),
            await call(bob, "acceptChallenge", id=offer["id"]),
            await tournaments.create(host),
            await unstarted.send("startTournament"),
        ]
        assert [each.get("reason") for each in refused] == ["MAINTENANCE"] * len(refused)
        assert await gathering.send("startLesson") == "MAINTENANCE"
        room = await Classroom.created(http, site.public)
        opening = {"classId": room.class_id, "rules": LABYRINTH}
        assert await send(room.teacher, "openLesson", input=opening) == "MAINTENANCE"

        await between_rounds.play_round()
        await playing.device("Cléo", "Driss")  # who fill a table, which is due at once
        assert len(await running.play(2)) == 2
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=running.id)
        await between_rounds.until(tablesPlaying=0)
        await asyncio.sleep(0.5)  # two polls of the timers
        assert (await between_rounds.read())["round"] == 1
        assert len((await playing.lesson())["tables"]) == 1
    finally:
        await site.run("maintenance", "off")

    await between_rounds.until(round=2)
    await playing.until(lambda lesson: len(lesson["tables"]) == 2)
    await ann.do("startGame", BRIEF_UPDATE, gameId=seated.id)


@pytest.mark.lengthy
async def test_maintenance_outlasts_a_restart_and_holds_a_tournament_that_is_due(site, http):
    host = await tournaments.with_login(http, site.public)
    entrants = await tournaments.guests(http, site.public, 2)
    await Match.started(*entrants)
    starts_at = datetime.now(UTC) + timedelta(seconds=15)
    hosted = await Hosted.open(
        host, *entrants, visibility="PRIVATE", startsAt=starts_at.isoformat()
    )

    await site.run("maintenance", "on")
    try:
        site.public.stop()
        site.public.start()
        refusal = await call(host, "createGame", input={"rules": LABYRINTH})
        assert refusal["reason"] == "MAINTENANCE"
        status = dict(line.split(maxsplit=1) for line in (await site.run("status")).splitlines())
        playing = await entrants[0].data(
            "{ games(filter: {status: PLAYING}) { edges { cursor } } }"
        )
        assert status["maintenance"] == "on"
        assert int(status["games"].split()[0]) >= len(playing["games"]["edges"]) > 0
        await asyncio.sleep((starts_at - datetime.now(UTC)).total_seconds() + 1)
        assert (await hosted.read())["status"] == "OPEN"
    finally:
        await site.run("maintenance", "off")

    await hosted.until(status="RUNNING")
