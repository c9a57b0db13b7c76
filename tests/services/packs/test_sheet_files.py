"""The same cards, however the file was saved."""

import csv
import io
import unicodedata

import pytest

from domain.mayage.pack import AnswerKind, Card
from services.packs.sheets import MAX_CARDS, MAX_FILE_BYTES, MAX_PROBLEMS, read_sheet, template

ROWS = [
    ["world", "question", "answer", "wrong 1", "wrong 2", "skill"],
    ["Nombres", "Un pain coûte 1,25 €; deux coûtent ?", "2.5", "", "", "monnaie"],
    ["Mots", 'Quel mot rime avec "sœur" ?', "l'heure", "été", "forêt", ""],
    ["Parapluie", "Combien font 4 + 8 ?", "12 | douze", "", "", "calcul"],
]
CARDS = [
    Card(key="own-1", kind=AnswerKind.NUMBER, prompt=ROWS[1][1], answers=("2.5",), skill="monnaie"),
    Card(
        key="own-2",
        kind=AnswerKind.CHOICE,
        prompt=ROWS[2][1],
        answers=("l'heure",),
        choices=("forêt", "l'heure", "été"),
    ),
    Card(
        key="own-3",
        kind=AnswerKind.TEXT,
        prompt=ROWS[3][1],
        answers=("12", "douze"),
        skill="calcul",
    ),
]


def saved(rows=ROWS, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def with_cell(old, new):
    return [[cell.replace(old, new) for cell in row] for row in ROWS]


def problems(data):
    sheet = read_sheet(data.encode() if isinstance(data, str) else data)
    assert sheet.cards == ()
    return [(problem.row, problem.code) for problem in sheet.problems]


VARIANTS = {
    "clean": saved(),
    "semicolons and decimal commas": saved(with_cell("2.5", "2,5"), ";"),
    "tabs": saved(separator="\t"),
    "a sep line": "sep=~\n" + saved(separator="~"),
    "everything quoted": saved(quoting=csv.QUOTE_ALL),
    "spaces round quotes": saved(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "CRLF": saved().replace("\n", "\r\n"),
    "CR": saved().replace("\n", "\r"),
    "no last line end": saved().rstrip(),
    "decomposed accents": unicodedata.normalize("NFD", saved()),
    "a title": "Mes cartes, CE1, période 2\n\n" + saved(separator=";"),
    "a code fence": f"```csv\n{saved()}```\n",
    "empty rows": saved([[], ROWS[0], [""] * 6, ROWS[1], [" "], *ROWS[2:], [""] * 9]),
    "empty columns": saved([["", row[0], "", *row[1:], ""] for row in ROWS]),
    "a separator after each card": saved([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "columns reversed": saved([row[::-1] for row in ROWS]),
    "a column of notes": saved([[*row, "Notes"] for row in ROWS]),
    "numbered cards": saved([[at or "", *row] for at, row in enumerate(ROWS)]),
    "the header twice": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "French headers": saved(
        [[" MONDE", "Questions ", "Réponse", "Faux n°1", "faux2", "Compétence :"], *ROWS[1:]]
    ),
    "trailing zeros": saved(with_cell("12 |", "12.0 |")),
    "quoted line breaks": saved(with_cell(" font ", "\r\nfont\n")),
    "no-break spaces": saved(with_cell(" ?", "\u202f?")),
    "curly apostrophes": saved(with_cell("'", "’")),
    "control characters": saved(with_cell("font", "\x1b[1mfont\x1b[0m\0\x07\x9b\u202e")),
    **{
        encoding: saved().encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252")
    },
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_gives_the_same_cards_however_it_was_saved(variant):
    data = VARIANTS[variant]
    sheet = read_sheet(data.encode() if isinstance(data, str) else data)
    assert sheet.problems == ()
    assert [entry.card for entry in sheet.cards] == CARDS
    assert [entry.world for entry in sheet.cards] == ["Nombres", "Mots", "Parapluie"]


@pytest.mark.parametrize("prompt", ["▲●■▲●■", "___ ___ ___", "🐱🐶🐱 ?", "قط", "кот", "猫 où"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_tiny_sheet_of_unusual_signs_is_read_as_it_was_typed(prompt, encoding):
    sheet = read_sheet(f"question,answer\n{prompt},the Moon".encode(encoding))

    assert [entry.card.prompt for entry in sheet.cards] == [prompt]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'sep=;\nTitle\n\nquestion;answer\n"two\nlines";1\n\nunanswered;\n'
    assert problems(text) == [(6, "NO_ANSWER")]


@pytest.mark.parametrize("row", ["Half of 3?,1,5,2", "Half of 3?,1,5,"])
def test_an_unquoted_comma_is_refused_even_if_it_only_pushes_out_an_empty_cell(row):
    assert problems(f"question,answer,wrong\nOne?,1,\n{row}\n") == [(3, "EXTRA_CELLS")]


def test_an_unclosed_quote_spoils_its_own_row_and_swallows_no_other():
    text = 'question,answer\n"Open?,1\nNone?,\n"Closed, this one?",3\n'
    assert problems(text) == [(2, "UNCLOSED_QUOTE"), (3, "NO_ANSWER")]


def test_quotes_typed_inside_a_bare_cell_are_kept():
    (entry,) = read_sheet(b'question,answer\n"Cat" rhymes with?,hat').cards
    assert entry.card.prompt == '"Cat" rhymes with?'


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", (None, "NO_CARDS")),
        (b"question,answer\n", (None, "NO_CARDS")),
        (b"One?,1\nTwo?,2\n", (None, "MISSING_COLUMN")),
        (b"Title\nworld;answer\nTime;1\n", (2, "MISSING_COLUMN")),
        (b"question,answer,Reponse\nOne?,1,un\n", (1, "DUPLICATE_COLUMN")),
        (b"question,answer,fuax 1\nOne?,1,2\n", (1, "UNCLEAR_COLUMN")),
        (b"question,answer,choix A\nOne?,1,2\n", (1, "UNCLEAR_COLUMN")),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", (None, "DAMAGED_FILE")),
        (b"%PDF-1.7\n", (None, "UNSUPPORTED_FORMAT")),
        (b"PK\x03\x04 cut short", (None, "DAMAGED_FILE")),
        ("question,answer\nSaison ?,été".encode("mac-roman"), (2, "GARBLED_TEXT")),
        ("question,answer\nSaison ?,été\n".encode() + b"O\xf9 ?,ici", (2, "GARBLED_TEXT")),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, problem):
    assert problems(data) == [problem]


def test_the_last_card_that_fits_is_taken_and_one_more_is_refused():
    full = "question,answer\n" + "One?,1\n" * MAX_CARDS
    assert len(read_sheet(full.encode()).cards) == MAX_CARDS
    assert problems(full + "Two?,2\n") == [(MAX_CARDS + 2, "TOO_MANY_CARDS")]


@pytest.mark.parametrize(
    ("filler", "times"), [(" ", MAX_FILE_BYTES), ("\n", 1_000_000), (",", 1_000_000)]
)
def test_too_many_bytes_rows_or_columns_are_refused(filler, times):
    ((_, code),) = problems(f"question,answer\nOne?,1{filler * times}x")
    assert code == "TOO_LARGE"


def test_a_long_list_of_problems_is_cut_and_says_so():
    found = problems("question,answer\n" + "One?,\n" * 500)
    assert found[:-1] == [(row, "NO_ANSWER") for row in range(2, MAX_PROBLEMS + 2)]
    assert found[-1] == (None, "TOO_MANY_PROBLEMS")


@pytest.mark.parametrize(("language", "start"), [("fr", "monde;"), ("en", "world,")])
def test_the_template_suits_its_spreadsheet_and_shows_every_kind_of_card(language, start):
    data = template(language)
    assert data.startswith(start.encode("utf-8-sig"))
    assert {entry.card.kind for entry in read_sheet(data).cards} == set(AnswerKind)
