"""A draft: its checks, its cards' keys, and the workbook that it is downloaded as."""

import json
from io import BytesIO

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from domain.mayage.decks import check_options
from domain.mayage.options import MayageOptions
from services.packs.assembly import assemble
from services.packs.drafts.checking import read_draft
from services.packs.drafts.opening import draft_json, draft_of
from services.packs.drafts.writing import workbook_of
from services.packs.pictures.preparing import prepared
from services.packs.sheets import MAX_CARDS, read_sheet
from services.packs.sheets.picture_checks import problems_of_pictures
from tests.services.packs.pictures import noise, saved, square

FILES = {
    file.digest: file.content
    for file in map(prepared, (square("red"), square("blue", "WEBP"), saved(noise(30), "JPEG")))
}
RED = {"id": next(iter(FILES)), "description": "a square"}
CAT = {"question": "Which animal purrs?", "answers": ["the cat"]}
TRAPS = [
    *("=1+1", "=SUM(A1)", "+33", "-", "@home", "1/2", "25/12/2026", "3-Jan", "07", "15.0", "1,000"),
    *("1.5", "1,5", "1E+20", "50%", "8:30", "#N/A", "#DIV/0!", "true", "FAUX", "V", "F", "B", "2"),
    *("a|b", "a | b", "|", "\\", "a\\|b", "'a", '"', "<b>&amp;", "_x0041_", "_x005F_", "Ã©"),
    *("\uffff", "question", "answer", "wrong 1", "été", "🦊", "two\nlines", " spaced  out "),
]

texts = st.sampled_from(TRAPS) | st.text(min_size=1, max_size=8).map(lambda it: f"x{it}")
pictures = st.none() | st.fixed_dictionaries(
    {"id": st.sampled_from([*FILES]), "description": texts}
)
choices = st.fixed_dictionaries({"text": texts, "picture": pictures})
asked = {
    "question": texts,
    "picture": pictures,
    "skill": st.none() | texts,
    "level": st.sampled_from([None, 1, 2, 3]),
    "accentsCount": st.booleans(),
}
answers = st.lists(texts, min_size=1, max_size=3)
cards = st.one_of(
    st.fixed_dictionaries({**asked, "answers": answers}),
    st.fixed_dictionaries(
        {**asked, "answers": st.lists(texts, max_size=1), "perform": st.just(True)}
    ),
    st.fixed_dictionaries(
        {
            **asked,
            "answers": answers,
            "answerPicture": pictures,
            "wrong": st.lists(choices, min_size=1, max_size=4),
        }
    ),
    st.fixed_dictionaries(
        {
            **asked,
            "answerPicture": st.just(RED),
            "wrong": st.lists(st.fixed_dictionaries({"picture": pictures}), min_size=1, max_size=1),
        }
    ),
)
WORLDS = ["numbers", "Les mots", "umbrella", "History", "history", "=Art"]


@st.composite
def drafts(draw):
    worlds = st.sampled_from(WORLDS) if draw(st.booleans()) else st.none()
    sound = [card for card in draw(st.lists(cards, max_size=6)) if not read([card]).problems]
    return {
        "language": draw(st.sampled_from(["fr", "en"])),
        "onlyMyCards": draw(st.booleans()),
        "cards": [card | {"world": draw(worlds)} for card in sound],
    }


def read(draft):
    return read_draft(json.dumps({"cards": draft} if isinstance(draft, list) else draft).encode())


def pack_of(sheet, former=None):
    assert sheet.problems == ()
    language, only_mine = sheet.settings.language, sheet.settings.only_my_cards
    return assemble(
        sheet, pack_id="p", name="Mine", language=language, only_my_cards=only_mine, former=former
    ).pack


def problems(draft):
    return [(problem.row, problem.code) for problem in read(draft).problems]


@settings(max_examples=30)
@given(drafts())
@example({"language": "en", "cards": [{"question": it, "answers": [it]} for it in TRAPS]})
@example({"language": "fr", "cards": [CAT | {"wrong": [{"text": it}]} for it in TRAPS]})
@example({"cards": [{"question": "question", "answers": ["answer"], "wrong": [{"text": "wrong"}]}]})
@example({"cards": [CAT | {"answers": ["V"]}, CAT | {"answers": ["F"]}]})
def test_any_pack_is_the_same_from_its_draft_and_from_its_sheet_and_opens_a_table(draft):
    assume(draft["cards"])
    pack = pack_of(read(draft))

    sheet = workbook_of(draft_of(pack), FILES)

    assert pack_of(read_sheet(sheet)) == pack
    assert pack_of(read_draft(draft_json(pack).encode()), former=pack) == pack
    for game_master in (False, True):
        assert check_options(MayageOptions(game_master=game_master), pack) is None
    cells = [cell for row in load_workbook(BytesIO(sheet)).active for cell in row if cell.value]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


@settings(max_examples=25)
@given(drafts())
def test_a_pack_of_release_1_opens_as_a_draft_that_gives_the_same_decks(draft):
    assume(draft["cards"])
    pack = replace(pack_of(read(draft)), authorship=None)

    again = pack_of(read_draft(draft_json(pack).encode()), former=pack)

    assert replace(again, authorship=None) == pack


def test_a_drafts_text_is_only_tidied():
    sheet = read([{"question": it, "answers": [it]} for it in TRAPS])

    expected = [" ".join(it.split()) for it in TRAPS]
    assert [entry.card.answers for entry in sheet.cards] == [(it,) for it in expected]
    assert [entry.card.prompt for entry in sheet.cards] == expected


def test_what_a_spreadsheet_changes_in_a_downloaded_sheet_is_still_refused():
    book, file = load_workbook(BytesIO(workbook_of(draft_of(pack_of(read([CAT]))), {}))), BytesIO()
    book.active["C2"] = "#DIV/0!"
    book.save(file)

    assert [problem.code for problem in read_sheet(file.getvalue()).problems] == ["ERROR_CELL"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"question": " "}, "NO_PROMPT"),
        ({"question": "?" * 501}, "TOO_LONG"),
        ({"answers": [""]}, "NO_ANSWER"),
        ({"answers": ["a" * 201]}, "TOO_LONG"),
        ({"answers": [str(n) for n in range(21)]}, "TOO_LONG"),
        ({"skill": "a" * 61}, "TOO_LONG"),
        ({"wrong": [{"text": "7"}, {"text": "07"}]}, "DUPLICATE_CHOICE"),
        ({"wrong": [{"text": "no"}], "perform": True}, "TYPE_MISMATCH"),
        ({"picture": RED | {"description": ""}}, "NO_DESCRIPTION"),
        ({"picture": RED | {"description": "a" * 201}}, "TOO_LONG"),
        ({"wrong": [{"picture": RED | {"description": ""}}]}, "NO_DESCRIPTION"),
        (
            {"wrong": [{"picture": RED}, {"picture": RED | {"description": "?"}}]},
            "DUPLICATE_CHOICE",
        ),
        ({"answerPicture": RED}, "PICTURE_WITHOUT_CHOICES"),
    ],
)
def test_a_problem_names_its_card(change, code):
    assert problems([CAT, CAT | change]) == [(2, code)]


def test_a_draft_has_a_sheets_limits():
    assert problems([]) == [(None, "NO_CARDS")]
    assert problems([CAT] * (MAX_CARDS + 1)) == [(MAX_CARDS + 1, "TOO_MANY_CARDS")]
    assert problems([CAT | {"wrong": [{"text": "a"}] * 20}] * MAX_CARDS) == [(None, "TOO_LARGE")]
    assert problems([CAT | {"world": "Art"}, CAT]) == [(2, "NO_WORLD")]
    assert problems([CAT | {"world": f"Art {n}"} for n in range(8)]) == [(8, "TOO_MANY_WORLDS")]
    assert problems([{}] * 200)[-1] == (None, "TOO_MANY_PROBLEMS")
    for data in (b"", b"[]", b'{"cards": [{"level": "1"}]}', b'{"x":' + b"[" * 100_000):
        assert [problem.code for problem in read_draft(data).problems] == ["INVALID_DRAFT"]


@pytest.mark.parametrize(("size", "first_too_many"), [(1, 1001), (1024 * 1024, 21)])
def test_a_picture_counts_against_the_packs_limit_each_time_it_is_used(size, first_too_many):
    sheet = read([CAT | {"picture": RED}] * 1001)

    (problem,) = problems_of_pictures(sheet.cards, {RED["id"]: size})

    assert (problem.row, problem.code) == (first_too_many, "TOO_LARGE")


def test_a_prompt_puts_its_pictures_into_words_and_a_giveaway_is_pointed_out():
    captioned = {"answers": ["B"], "answerPicture": RED, "wrong": [{"text": "A"}]}
    sheet = read(
        [CAT | captioned, CAT | {"picture": RED | {"description": "The cat, asleep"}}, CAT]
    )

    made = assemble(sheet, pack_id="", name="", language="en", only_my_cards=False)

    assert sheet.cards[0].card.prompt == "Which animal purrs? (B: a square)"
    assert [(it.row, it.code) for it in made.warnings] == [(n, "ANSWER_GIVEN_AWAY") for n in (1, 2)]


@pytest.mark.parametrize(
    ("change", "keeps_its_key"),
    [
        ({"skill": "animals", "level": 2, "wrong": [{"text": "the dog"}]}, True),
        ({"question": "Which animall purs ?"}, True),
        ({"answers": ["a cat"]}, True),
        ({"picture": RED}, True),
        ({"question": "Who hunts mice at night?"}, False),
        ({"question": "Which animal barks?", "answers": ["the dog"]}, False),
    ],
)
@pytest.mark.parametrize("key", ["own-1", None, "own-2"])
def test_a_card_keeps_its_key_through_a_light_edit(change, keeps_its_key, key):
    sums = {"question": "What is 6 + 9?", "answers": ["15"]}
    former = pack_of(read([CAT, sums]))

    pack = pack_of(read([sums, CAT | change | {"key": key}]), former)

    expected = "own-1" if keeps_its_key else "own-3"
    assert [card.key for card in draft_of(pack).cards] == ["own-2", expected]


def test_a_copy_of_a_card_and_another_sum_get_keys_of_their_own():
    sums = {"key": "own-2", "question": "What is 6 + 9?", "answers": ["15"]}
    former = pack_of(read([CAT, sums]))

    edited = [CAT, CAT | {"key": "own-1"}, sums | {"question": "What is 7 + 8?"}]

    keys = [card.key for card in draft_of(pack_of(read(edited), former)).cards]
    assert keys == ["own-3", "own-1", "own-4"]
