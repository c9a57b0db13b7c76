import base64
import csv
import io
from collections import Counter
from datetime import UTC, datetime

from tests.support.accounts import call
from tests.support.classes import change, new_class, read_class, with_past_lessons

ANSWER = "{ id prompt solution given outcome canBeOverruled isOverruled }"
PROGRESS = f"""progress {{
    pupil {{ id }} tried passed unanswered hasEnoughTries trend
    skills {{ skill tried passed hasEnoughTries }} weeks {{ monday tried }}
    missed(first: 50) {ANSWER} overruled {ANSWER}
}}"""


async def progress_of(teacher, made):
    return (await read_class(teacher, made["id"], PROGRESS))["progress"]


async def test_progress_equals_a_count_made_while_playing(teacher):
    made = await new_class(teacher, "Léa", "Tom", "Zoé")
    wednesday = datetime(2026, 3, 4, 10, tzinfo=UTC)  # so that no lesson runs into the next week
    answered = await with_past_lessons(teacher, made, lessons=2, last_at=wednesday)
    await change(teacher, "addPupils", input={"classId": made["id"], "pupils": ["Noah"]})
    *played, newcomer = await progress_of(teacher, made)

    counted = Counter()
    for each in played:
        for skill in each["skills"]:
            counted[each["pupil"]["id"], skill["skill"], True] = skill["passed"]
            counted[each["pupil"]["id"], skill["skill"], False] = skill["tried"] - skill["passed"]
            assert skill["hasEnoughTries"] == (skill["tried"] >= 5)
        assert each["tried"] == sum(skill["tried"] for skill in each["skills"])
        assert each["tried"] == sum(week["tried"] for week in each["weeks"])
        assert len(each["missed"]) == each["tried"] - each["passed"]
        assert all(miss["given"] not in (None, miss["solution"]) for miss in each["missed"])
    assert counted == answered
    assert (newcomer["tried"], newcomer["hasEnoughTries"], newcomer["trend"]) == (0, False, None)

    select = f'weeks {{ tried }} progress(pupilId: "{played[1]["pupil"]["id"]}") {{ tried }}'
    found = await read_class(teacher, made["id"], select)
    assert found["progress"] == [{"tried": played[1]["tried"]}]
    assert (len(found["weeks"]), sum(it["tried"] for it in found["weeks"])) == (2, answered.total())

    select = "mostMissed(first: 50) { pupils missed tried }"
    cards = (await read_class(teacher, made["id"], select))["mostMissed"]
    assert cards == sorted(cards, key=lambda card: (-card["pupils"], -card["missed"]))
    assert sum(card["missed"] for card in cards) == sum(len(each["missed"]) for each in played)


async def test_days_and_weeks_are_the_teachers(teacher):
    made = await new_class(teacher, "Léa", "Tom", timeZone="Pacific/Auckland")
    sunday_evening = datetime(2026, 3, 1, 20, tzinfo=UTC)  # Monday at nine in Auckland
    await with_past_lessons(teacher, made, lessons=1, last_at=sunday_evening)

    async def weeks(dates):
        found = await read_class(teacher, made["id"], f"progress({dates}) {{ weeks {{ monday }} }}")
        return [week["monday"] for week in found["progress"][0]["weeks"]]

    assert await weeks('since: "2026-03-02", until: "2026-03-02"') == ["2026-03-02"]
    assert await weeks('until: "2026-03-01"') == await weeks('since: "2026-03-03"') == []
    await change(teacher, "updateClass", classId=made["id"], timeZone="Europe/London")
    assert await weeks('until: "2026-03-01"') == ["2026-02-23"]
    assert await weeks('since: "0001-01-01", until: "9999-12-31"') == ["2026-02-23"]
    backwards = 'progress(since: "2026-03-02", until: "2026-03-01") { tried }'
    answer = await teacher.request(f'{{ class(id: "{made["id"]}") {{ {backwards} }} }}')
    assert answer["errors"][0]["extensions"]["reason"] == "DATES_REVERSED"


async def test_c11_a_teacher_overrules_a_typed_answer_for_the_record(teacher, colleague):
    made = await new_class(teacher, "Léa", "Tom")
    await with_past_lessons(teacher, made, lessons=2)
    before = (await progress_of(teacher, made))[0]
    typed = next(miss for miss in before["missed"] if miss["canBeOverruled"])
    chosen = next(miss for miss in before["missed"] if not miss["canBeOverruled"])

    async def overrule(client, answer_id, passed=True):
        return await call(client, "overruleAnswer", answerId=answer_id, passed=passed)

    assert (await overrule(colleague, typed["id"]))["reason"] == "NO_SUCH_ANSWER"
    assert (await overrule(teacher, chosen["id"]))["reason"] == "ANSWER_NOT_TYPED"
    for unknown in ("", "a:b:c", typed["id"] + "000", typed["id"] + "9" * 20):
        assert (await overrule(teacher, unknown))["reason"] == "NO_SUCH_ANSWER"

    assert (await overrule(teacher, typed["id"]))["outcome"] == "PASSED"
    after = (await progress_of(teacher, made))[0]
    assert (after["tried"], after["passed"]) == (before["tried"], before["passed"] + 1)
    assert after["overruled"] == [typed | {"outcome": "PASSED", "isOverruled": True}]
    await overrule(teacher, typed["id"], passed=False)
    assert (await progress_of(teacher, made))[0] == before


async def test_the_sheet_has_the_same_figures_and_its_names_stay_text(teacher):
    made = await new_class(teacher, "=1+1", "Zoé")
    await with_past_lessons(teacher, made, lessons=1)
    first = (await progress_of(teacher, made))[0]
    found = await read_class(teacher, made["id"], "progressCsv(language: FR) { base64 }")
    text = base64.b64decode(found["progressCsv"]["base64"]).decode("utf-8-sig")
    header, total, *rows = csv.reader(io.StringIO(text), delimiter=";")
    assert header[:4] == ["Élève", "Niveau", "Compétence", "Tentées"]
    assert total[:5] == [
        "'=1+1",
        "",
        "Toutes les compétences",
        *map(str, (first["tried"], first["passed"])),
    ]
    assert [row[2] for row in rows if row[0] == "'=1+1"] == [it["skill"] for it in first["skills"]]
