"""Today's code opens whatever a release stored, in place and from its backup."""

import asyncio
from types import SimpleNamespace

import pytest
from graphql import build_schema

from tests.releases.community import Community, mutate, recover, sign_in
from tests.releases.comparing import losses
from tests.releases.playing import RECEIPT, Table
from tests.releases.programs import output_of
from tests.releases.reading import Reader, answers, exports
from tests.support.clients import Client, http_client
from tests.support.servers import TABLEE, Server, enterable_folder

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]


async def with_http(work):
    async with http_client() as http:
        return await work(http)


@pytest.fixture(scope="module")
def past(release):
    """What the release stored, and what it said of it."""
    schema = build_schema(output_of(release.tablee, "schema"))
    with enterable_folder() as folder:
        data, backup = folder / "data", folder / "backup"
        with Server(command=[release.tablee], TABLEE_DATA_DIR=data) as old:
            community = asyncio.run(with_http(lambda http: Community.founded(http, old)))
            told = asyncio.run(with_http(lambda http: answers(schema, http, old, community)))
            exported = exports(release.tablee, folder, TABLEE_DATA_DIR=data)
            output_of(release.tablee, "backup", backup, TABLEE_DATA_DIR=data)
        yield SimpleNamespace(
            schema=schema,
            data=data,
            backup=backup,
            community=community,
            told=told,
            exported=exported,
        )


@pytest.fixture(scope="module", params=["in place", "from its backup"])
def today(request, past):
    """Today's server on that data, and what it said before any test changed something."""
    with enterable_folder() as folder:
        data = past.data if request.param == "in place" else folder / "data"
        if data != past.data:
            output_of(TABLEE, "restore", past.backup, TABLEE_DATA_DIR=data)
        with Server(TABLEE_DATA_DIR=data) as new:
            told = asyncio.run(
                with_http(lambda http: answers(past.schema, http, new, past.community))
            )
            exported = exports(TABLEE, folder, TABLEE_DATA_DIR=data)
            yield SimpleNamespace(server=new, data=data, told=told, exported=exported)
            assert "Traceback" not in new.log, new.log


@pytest.fixture
def reach(today, http):
    """The same person with the same token, on today's server."""
    return lambda person: Client(http, today.server, person.token, person.id)


def test_the_release_had_something_to_tell_and_to_export(past):
    ann, stranger = past.told["ann"], past.told["stranger"]
    games = {name: ann[name]["game"]["data"] for name in ("rated labyrinth", "own cards", "mayage")}
    my_data = ann["myData"]["data"]["base64"]

    assert [game["status"] for game in games.values()] == ["FINISHED", "FINISHED", "PLAYING"]
    assert len(ann["own cards"]["log"]["events"]) == games["own cards"]["version"]
    assert all(my_data[part] for part in ("bots", "packs", "typed_texts", "rating_changes"))
    assert ann["own cards"]["report"]["data"]["results"]
    assert len(stranger["leaderboard(pool: LABYRINTH)"]["data"]["edges"]) == 2
    assert stranger["own cards"]["game"]["data"] is None
    assert all(past.exported["parquet"]["manifest.json"]["rows"].values())


def test_everybody_is_told_the_same(past, today):
    corrected = "/Joueur was 'Former player', and is 'Ancien joueur'"  # in a French report

    assert [it for it in losses(past.told, today.told) if not it.endswith(corrected)] == []


async def test_a_changed_answer_is_noticed(past, today, http, reach):
    await mutate(reach(past.community.people["bob"]), "drawName(language: EN) { __typename }")

    told = await Reader(past.schema, http, today.server, None).read_all(past.community)

    found = losses(past.told["stranger"], told)
    assert any(line.startswith("/rated labyrinth/game/data/seats/1/player/name") for line in found)


def test_every_format_exports_the_same_files_columns_and_rows(past, today):
    assert losses(past.exported, today.exported) == []


async def test_a_password_and_a_recovery_code_still_sign_in(past, today, http):
    anybody, community = Client(http, today.server), past.community
    eve = community.people["eve"]

    assert await sign_in(anybody, "eve") == eve.id
    assert await recover(anybody, "eve", community.recovery_code) == eve.id


async def test_a_command_sent_again_gets_its_first_answer(past, reach):
    for table in past.community.running.values():
        for player, name, fields, answer in table.sent:
            assert await reach(player).send(name, RECEIPT, **fields) == answer


async def test_unfinished_games_go_on_to_their_end_and_all_verifies(past, today, reach):
    community = past.community
    tables = {name: table.through(reach) for name, table in community.running.items()}
    await tables["paused"].do(tables["paused"].host, "resumeGame")
    invited = tables["open"] = community.waiting["open"].through(reach)
    await invited.seat(reach(community.people["cleo"]))
    await invited.do(invited.host, "startGame")
    tables["new, with the old pack"] = await Table.started(
        reach(community.people["ann"]),
        reach(community.people["bob"]),
        rules={"mayage": {"pack": community.pack}},
        visibility="PRIVATE",
    )

    for table in tables.values():
        await table.play()

    for table in tables.values():
        assert await table.read("{ status }") == {"status": "FINISHED"}
    verdict = output_of(TABLEE, "verify", TABLEE_DATA_DIR=today.data)
    assert f"Checked {len(community.ended | tables)} games" in verdict
