import asyncio
import base64
import io

import openpyxl
import pytest

from tests.support.accounts import call
from tests.support.classes import change, names, new_class, new_teacher, read_class
from tests.support.servers import Server


async def my_classes(client):
    return [each["id"] for each in (await client.data("{ myClasses { id } }"))["myClasses"]]


async def test_c1_only_a_player_with_a_login_owns_a_class(anybody, ann, teacher):
    assert (await new_class(anybody, "Léa"))["code"] == "NOT_SIGNED_IN"
    assert (await new_class(ann, "Léa"))["reason"] == "LOGIN_NEEDED"
    made = await new_class(teacher, "DUPONT Léa", "MARTIN Léa", "Tom Roux", name=" CE1  B ")
    assert (made["name"], names(made)) == ("CE1 B", ["Léa D.", "Léa M.", "Tom"])
    assert await read_class(teacher, made["id"]) == made
    assert (await my_classes(teacher), await my_classes(anybody)) == ([made["id"]], [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "INVALID_CLASS_NAME"),
        ({"name": "CE1\0"}, "INVALID_CLASS_NAME"),
        ({"pupils": ["Léa", "Tom", "LÉA"]}, "PUPIL_NAME_TAKEN"),
        ({"timeZone": "../etc"}, "NO_SUCH_TIME_ZONE"),
        ({"commandId": ""}, "INVALID_COMMAND_ID"),
    ],
)
async def test_a_refused_class_leaves_nothing(teacher, fields, reason):
    refusal = await change(teacher, "createClass", input={"name": "CE1", "pupils": [], **fields})
    assert (refusal["reason"], await my_classes(teacher)) == (reason, [])


async def test_a_command_sent_twice_at_once_is_applied_once(teacher, other_server):
    both = (teacher, teacher.through(other_server))
    first, second = await asyncio.gather(*(new_class(it, "Léa", commandId="a") for it in both))
    assert (first, await my_classes(teacher)) == (second, [first["id"]])
    assert (await new_class(teacher, "Tom", commandId="a"))["code"] == "COMMAND_ID_REUSED"

    more = {"classId": first["id"], "pupils": ["Léa Roux"], "commandId": "b"}
    added = await asyncio.gather(*(change(it, "addPupils", input=more) for it in both))
    assert [names(each) for each in added] == [["Léa", "Léa R."]] * 2
    reused = await change(teacher, "addPupils", input=more | {"pupils": ["Zoé"]})
    assert reused["code"] == "COMMAND_ID_REUSED"


async def test_c1_two_teachers_cannot_both_take_the_last_place(teacher, other_server):
    made = await new_class(teacher, *(f"Pupil {number}" for number in range(59)))
    answers = await asyncio.gather(
        change(teacher, "addPupils", input={"classId": made["id"], "pupils": ["Léa"]}),
        change(
            teacher.through(other_server),
            "addPupils",
            input={"classId": made["id"], "pupils": ["Tom"]},
        ),
    )
    assert sorted(each.get("reason", "") for each in answers) == ["", "TOO_MANY_PUPILS"]
    pupils = (await read_class(teacher, made["id"]))["pupils"]
    assert len({pupil["picture"] for pupil in pupils}) == len(pupils) == 60


async def test_an_owner_has_thirty_classes_at_most(teacher):
    made = await asyncio.gather(*(new_class(teacher) for _ in range(31)))
    assert [each["reason"] for each in made if "reason" in each] == ["TOO_MANY_CLASSES"]


async def test_c2_a_pupils_name_picture_and_level_can_change(teacher):
    lea, tom = (await new_class(teacher, "Léa", "Tom"))["pupils"]

    async def changed(mutation, **arguments):
        found = await change(teacher, mutation, pupilId=tom["id"], **arguments)
        return found.get("reason") or found["pupils"]

    assert await changed("renamePupil", name="léa") == "PUPIL_NAME_TAKEN"
    assert (await changed("renamePupil", name="Thomas Roux"))[1]["name"] == "Thomas"
    assert (await changed("renamePupil", name="Léa Roux"))[1]["name"] == "Léa R."
    assert (await changed("setPupilLevel", level=3))[1]["level"] == 3
    assert await changed("setPupilLevel", level=4) == "OUT_OF_RANGE"
    assert (await changed("setPupilLevel", level=None))[1]["level"] is None
    assert await changed("setPupilPicture", picture="x") == "NOT_A_PUPIL_PICTURE"
    exchanged = await changed("setPupilPicture", picture=lea["picture"])
    assert [each["picture"] for each in exchanged] == [tom["picture"], lea["picture"]]
    assert await changed("erasePupil") == exchanged[:1]
    assert await changed("erasePupil") == "NO_SUCH_PUPIL"


async def test_c3_a_class_does_not_exist_for_anybody_else(teacher, colleague, anybody):
    made = await new_class(teacher, "Léa")
    for class_id, pupil_id in [(made["id"], made["pupils"][0]["id"]), ("x", "\0")]:
        attempts = {
            "updateClass": {"classId": class_id, "name": "Mine"},
            "deleteClass": {"classId": class_id},
            "addPupils": {"input": {"classId": class_id, "pupils": ["Tom"]}},
            "addColleague": {"classId": class_id, "login": colleague.login},
            "removeColleague": {"classId": class_id, "playerId": teacher.id},
            "renamePupil": {"pupilId": pupil_id, "name": "Tom"},
            "setPupilLevel": {"pupilId": pupil_id, "level": 1},
            "setPupilPicture": {"pupilId": pupil_id, "picture": "🚀"},
            "erasePupil": {"pupilId": pupil_id},
        }
        for mutation, arguments in attempts.items():
            assert (await change(colleague, mutation, **arguments))["code"] == "NOT_FOUND"
        assert await read_class(colleague, class_id) is await read_class(anybody, class_id) is None
    probe = 'query ($id: ID) { pupilNames(pupils: ["Léa"], classId: $id) { isTaken } }'
    assert (await colleague.data(probe, id=made["id"]))["pupilNames"] == [{"isTaken": False}]
    assert (await teacher.data(probe, id=made["id"]))["pupilNames"] == [{"isTaken": True}]
    assert await read_class(teacher, made["id"]) == made


async def test_c1_a_colleague_teaches_but_does_not_own(teacher, colleague):
    ids = {"classId": (await new_class(teacher, "Léa"))["id"]}
    for login in ("nobody-has-this", "\0"):
        assert (await change(teacher, "addColleague", **ids, login=login))["code"] == "NOT_FOUND"
    for login in (f" {colleague.login.upper()}", colleague.login, teacher.login):
        shared = await change(teacher, "addColleague", **ids, login=login)
    assert shared["colleagues"] == [{"login": colleague.login, "player": {"id": colleague.id}}]

    seen = await change(colleague, "updateClass", **ids, name="CE2")
    assert (seen["name"], seen["isMine"], seen["colleagues"][0]["login"]) == ("CE2", False, None)
    for mutation, more in {
        "deleteClass": {},
        "addColleague": {"login": teacher.login},
        "removeColleague": {"playerId": teacher.id},
    }.items():
        assert (await change(colleague, mutation, **ids, **more))["reason"] == "OWNER_ONLY"
    refusal = await change(teacher, "removeColleague", **ids, playerId=teacher.id)
    assert refusal["reason"] == "OWNER_STAYS"

    for remover in (teacher, colleague):
        await change(teacher, "addColleague", **ids, login=colleague.login)
        assert await change(remover, "removeColleague", **ids, playerId=colleague.id) == {}
        assert await read_class(colleague, ids["classId"]) is None


@pytest.mark.lengthy
async def test_adding_colleagues_is_no_way_to_try_many_logins(http, own_urls):
    with Server(**own_urls, TABLEE_RATE_LIMITS="on") as server:
        teacher = await new_teacher(http, server)
        ids = {"classId": (await new_class(teacher))["id"]}
        codes = [
            (await change(teacher, "addColleague", **ids, login=f"guess{n}"))["code"]
            for n in range(21)
        ]
    assert codes == ["NOT_FOUND"] * 20 + ["RATE_LIMITED"]


async def test_a_workbook_is_read_and_nothing_of_it_is_logged(teacher):
    book = openpyxl.Workbook()
    for row in [["CE1"], ["Nom", "Prénom", "Né le"], ["ZYLBERSTEIN", "Léa", "12/03/2019"]]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    file = base64.b64encode(saved.getvalue()).decode()
    found = await call(teacher, "readPupilList", input={"file": file})
    assert [(it["firstName"], it["lastName"]) for it in found["pupils"]] == [("Léa", "Zylberstein")]
    assert found["ignoredRows"] == ["CE1"]
    assert "zylberstein" not in teacher.server.log.lower()


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({}, "TEXT_OR_FILE"),
        ({"text": "12\n13"}, "LIST_HAS_NO_NAMES"),
        ({"text": ""}, "LIST_HAS_NO_NAMES"),
        ({"text": "Léa\n" * 121}, "LIST_TOO_LARGE"),
        ({"file": "é"}, "INVALID_BASE64"),
        ({"file": "JVBERg=="}, "LIST_UNREADABLE"),
    ],
)
async def test_a_list_that_cannot_be_read_is_refused_with_its_cause(ann, given, reason):
    assert (await call(ann, "readPupilList", input=given))["reason"] == reason
