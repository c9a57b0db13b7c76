"""C3 and C4, by every way out of the server."""

import json
import secrets
from datetime import UTC, datetime, timedelta

import pytest

from infra.postgres.database import connect
from infra.settings import read_settings
from services import wiring
from tests.api.classes.test_lessons import answer, at_a_card, counts
from tests.support.accounts import call, my_data
from tests.support.classes import change, new_class, read_class, with_past_lessons
from tests.support.clients import Client, eventually
from tests.support.commands import tablee
from tests.support.lessons import Classroom
from tests.support.mayage_match import Match
from tests.support.servers import Server, create_database, environment_with

RELATIONS = """
    SELECT format('%I.%I', table_schema, table_name) FROM information_schema.tables
    WHERE table_schema NOT IN ('pg_catalog', 'information_schema') AND table_schema LIKE $1
        AND table_schema NOT LIKE '%scratch%' AND (table_type = 'VIEW') = $2
"""


def new_word():
    return "".join(secrets.choice("bcdfghjklmnpqrstvwxz") for _ in range(12))


async def holding(url, text, schema="%", views=False):
    """The tables, or the views, in which that text occurs."""
    async with connect(url) as database, database.connection(60) as connection:
        return {
            name.removeprefix("public.")
            for (name,) in await connection.fetch(RELATIONS, schema, views)
            if await connection.fetch(
                f"SELECT FROM {name} AS it WHERE it::text ~* $1 LIMIT 1", text
            )
        }


async def copies(url, text):
    """Whether the pupil, and the device, have that answer. It is quicker than `holding`."""
    async with connect(url) as database:
        return [
            bool(await database.fetch(f"SELECT FROM {table} WHERE text = $1", text))
            for table in ("pupil_answers", "typed_texts")
        ]


async def with_answers(http, server, is_over=True):
    url = server.environment["DATABASE_URL"]
    room, match, card = await at_a_card(http, server)
    texts = {"Anouk": new_word(), "Basile": new_word()}
    await answer(room, match, card, **texts)
    if is_over:
        await room.do("endLesson")

        async def are_kept():
            return await copies(url, texts["Anouk"]) == [True, True]

        await eventually(are_kept)
    return room, match, texts


@pytest.mark.parametrize("is_over", [True, False], ids=["after the lesson", "during it"])
async def test_c4_erasing_a_pupil_erases_both_copies_of_their_answers(
    http, server, shared_urls, is_over
):
    room, match, texts = await with_answers(http, server, is_over)
    await change(room.teacher, "erasePupil", pupilId=room.pupils["Anouk"])
    url = shared_urls["DATABASE_URL"]
    assert await copies(url, texts["Anouk"]) == [False, False]
    assert await copies(url, texts["Basile"]) == [True, True]
    seats = (await room.teacher.game(match.id, "{ seats { pupil { name } } }"))["seats"]
    assert [seat["pupil"] for seat in seats] == [None, {"name": "Basile"}]


@pytest.mark.parametrize("mutation", ["deleteClass", "deleteMe"])
async def test_c4_a_class_goes_with_its_answers_and_its_games_still_replay(
    http, server, shared_urls, mutation
):
    room, match, texts = await with_answers(http, server, is_over=False)
    colleague = await room.colleague()
    arguments = {"classId": room.class_id} if mutation == "deleteClass" else {}
    assert (await call(room.teacher, mutation, **arguments))["__typename"] == "Done"
    assert await read_class(colleague, room.class_id) is None
    for text in texts.values():
        assert await copies(shared_urls["DATABASE_URL"], text) == [False, False]
    game = await match.host.game(match.id, "{ seats { nickname } events { version } }")
    assert [seat["nickname"] for seat in game["seats"]] == [None, None]
    assert len(game["events"]) > 5


async def test_c4_an_answer_outlives_the_device_that_typed_it(http, server):
    room, match, texts = await with_answers(http, server)
    await call(match.host, "deleteMe")
    found = await read_class(room.teacher, room.class_id, "progress { missed { given } }")
    assert found["progress"][0]["missed"] == [{"given": texts["Anouk"]}]


async def test_c3_only_the_owners_data_has_the_pupils(http, server):
    room, match, texts = await with_answers(http, server)
    colleague = await room.colleague()
    await change(room.teacher, "setPupilLevel", pupilId=room.pupils["Anouk"], level=2)
    (exported,) = (await my_data(room.teacher))["classes"]
    anouk = exported["pupils"][0]
    assert (anouk["name"], anouk["level"]) == ("Anouk", 2)
    assert [(it["given"], it["outcome"]) for it in anouk["answers"]] == [(texts["Anouk"], "MISSED")]
    assert (await my_data(colleague))["colleague_in_classes"] == [room.class_id]
    for other in (colleague, match.host):
        data = json.dumps(await my_data(other), ensure_ascii=False)
        assert [it for pupil in room.pupils.items() for it in pupil if it in data] == []


@pytest.mark.lengthy
async def test_c3_c4_what_an_operator_can_get_out(http, own_urls, embedded, tmp_path):
    url = own_urls["DATABASE_URL"]
    with Server(**own_urls, TABLEE_LOG_LEVEL="debug") as server:
        room, match, texts = await with_answers(http, server)
        teacher, anouk, last_name = room.teacher, room.pupils["Anouk"], new_word()
        await change(teacher, "renamePupil", pupilId=anouk, name=f"Anouk {last_name}")
        await new_class(teacher, f"Léa {last_name}", commandId="a")
        await call(teacher, "readPupilList", input={"text": f"Léa {last_name}"})
        (missed,) = (await read_class(teacher, room.class_id, "progress { missed { id } }"))[
            "progress"
        ][1]["missed"]
        await call(teacher, "overruleAnswer", answerId=missed["id"], passed=True)
        assert await holding(url, last_name) == set()
        assert await holding(url, "Anouk") == {"class_pupils"}
        assert await holding(url, texts["Anouk"]) == {"pupil_answers", "typed_texts"}

        ordinary = await Match.started(teacher, await room.guest())
        await teacher.do("endGame", gameId=ordinary.id)
        private = [match.id, *room.pupils, *room.pupils.values(), *texts.values(), last_name]
        assert await holding(url, "|".join(private), "analytics", views=True) == set()
        out = ("--format", "ndjson", "--out", tmp_path / "out")
        await tablee("export", "--include-private", *out, **own_urls)
        exported = "".join(path.read_text() for path in (tmp_path / "out").rglob("*.ndjson"))
        metrics = (await http.get(f"{server.address}metrics")).text
        assert ordinary.id in exported
        assert [it for it in private if it in exported + metrics] == []
        assert [it for it in private if it in server.log and it != match.id] == []
        public = await Client(http, server).data(
            "{ games { edges { node { id } } } statistics { mayage { cards { key } } } }"
        )
        assert (public["games"]["edges"], public["statistics"]["mayage"]["cards"]) == ([], [])
        assert await Client(http, server).game(match.id, "{ id }") is None

        await change(teacher, "erasePupil", pupilId=anouk)
        before = await counts(room)
        await tablee("rebuild", "pupil_progress", **own_urls)
        assert await counts(room) == before == [(1, 1, 0), (0, 0, 0)]
        await tablee("backup", tmp_path / "backup", **own_urls)

    restored = own_urls | {"DATABASE_URL": await create_database(embedded.database_url)}
    await tablee("restore", tmp_path / "backup", **restored)
    assert await holding(restored["DATABASE_URL"], f"Anouk|{texts['Anouk']}") == set()
    assert await holding(restored["DATABASE_URL"], "Basile") == {"class_pupils"}
    assert "Faults: 0" in await tablee("verify", **restored)


async def test_c4_a_class_is_erased_after_13_months_without_a_lesson(http, server, shared_urls):
    rooms = [await Classroom.created(http, server, size=2) for _ in range(3)]
    forgotten, _, revived = rooms
    await with_past_lessons(
        forgotten.teacher, await read_class(forgotten.teacher, forgotten.class_id), 1
    )
    async with wiring.replica(read_settings(environment_with(**shared_urls)), serves=False) as its:
        for room, age in zip(
            rooms, ["13 mons 4 days", "12 mons 25 days", "12 mons 25 days"], strict=True
        ):
            await its.runtime.database.fetch(
                "UPDATE taught_classes SET used_at = now() - $2::text::interval WHERE id = $1",
                *(room.class_id, age),
            )
        await revived.open()

        async def kept():
            return [bool(await read_class(room.teacher, room.class_id)) for room in rooms]

        await its.accounts.erasure.sweep()
        assert await kept() == [False, True, True]
        await its.classes.retention.expire(datetime.now(UTC) + timedelta(days=10))
        assert await kept() == [False, False, True]
        answers = "SELECT FROM pupil_answers WHERE pupil_id = ANY($1::uuid[])"
        assert await its.runtime.database.fetch(answers, [*forgotten.pupils.values()]) == []
