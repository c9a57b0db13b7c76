"""Cards in .xlsx files, and files that are damaged or hostile."""

import random
from datetime import date, time, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from services.packs.sheets import read_sheet, template

HEADER = ["question", "réponse"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets, number_format="", hidden=None):
    book = Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if at == hidden else "visible"
        for row in rows:
            sheet.append(row)
        if number_format:
            sheet["B2"].number_format = number_format
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def rewritten(data, change, part=SHEET):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def edited(data, old, new, part=SHEET):
    def change(xml):
        assert old in xml
        return xml.replace(old, new)

    return rewritten(data, change, part)


def answers(data):
    sheet = read_sheet(data)
    assert sheet.problems == ()
    return [entry.card.answers[0] for entry in sheet.cards]


def problems(data):
    return [(problem.row, problem.code) for problem in read_sheet(data).problems]


@pytest.fixture(scope="module")
def two_cards():
    return workbook([HEADER, ["One?", 1], ["Two?", 2]])


def test_a_workbook_gives_the_same_sheet_as_its_csv():
    rows = [line.split(";") for line in template("fr").decode("utf-8-sig").splitlines()]
    sheet = read_sheet(workbook(rows))
    assert sheet.cards
    assert sheet == read_sheet(template("fr"))


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (15.0, "0.0", "15.0"),
        (7, "00", "07"),
        (10 / 3, "0.00", "3.33"),
        (2.345, "0.00", "2.35"),
        (1.25, "0.000", "1.250"),
        (-3, "0;[Red]0", "-3"),
        (-3, "0;[Red]\\-0", "-3"),
        (2.5, "#,##0.00\\ [$€-40C];[Red]\\-#,##0.00\\ [$€-40C]", "2,50 €"),
        (2.5, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_-', "2,50 €"),
        (2.5, '"$"#,##0.00', "$2,50"),
        (90, '0" cm"', "90 cm"),
        (1.5, 'General" kg"', "1,5 kg"),
        (12, "@", "12"),
        (3.5, "# ?/?", "3 1/2"),
        (3.5, "?/?", "7/2"),
        (time(8, 5), 'h" h "mm', "8 h 05"),
        (time(0, 2, 30), "mm:ss", "02:30"),
        (1.1 + 2.2, "", "3.3"),
        (1250, "#,##0", "1250"),
        (1e-7, "", "0.0000001"),
        (0.07, "0%", "7%"),
        (7, '0"%"', "7%"),
        (0.75, "# ?/?", "3/4"),
        (0.5, "?/8", "4/8"),
        (time(8, 5), "h:mm", "8:05"),
        (time(8, 5), "hh:mm:ss", "08:05"),
        (time(15, 30), "h:mm AM/PM", "3:30 PM"),
        (timedelta(hours=25), "[h]:mm", "25:00"),
        (True, "", "VRAI"),
        ("a_x000D_\nb", "", "a b"),
    ],
)
def test_a_cell_is_read_as_the_sheet_shows_it(value, number_format, shown):
    assert answers(workbook([HEADER, ["Q?", value]], number_format=number_format)) == [shown]


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (10 / 3, ""),
        (1500, "0.00E+00"),
        (1500, "0,"),
        (5, '[<9]"few";0'),
        (612, "00-00"),
        (5, ";;;"),
    ],
)
def test_a_number_that_may_be_shown_in_another_way_is_refused(value, number_format):
    data = workbook([HEADER, ["Q?", value]], number_format=number_format)
    assert problems(data) == [(2, "AMBIGUOUS_NUMBER")]


def test_booleans_follow_the_language_of_the_worlds_or_else_of_the_header():
    assert answers(workbook([["question", "answer"], ["Q?", False]])) == ["FALSE"]
    assert answers(workbook([["world", "question", "answer"], ["Mots", "Q?", False]])) == ["FAUX"]


def test_dates_and_errors_are_refused_with_their_rows():
    data = workbook([["Title"], [], HEADER, ["Half?", date(1999, 2, 1)], ["Q?", "#DIV/0!"]])
    assert problems(data) == [(4, "TURNED_INTO_DATE"), (5, "ERROR_CELL")]


def test_a_formula_gives_its_result_and_is_refused_without_one():
    uncalculated = workbook([HEADER, ["Q?", "=6+9"]])
    assert problems(uncalculated) == [(2, "FORMULA")]
    assert answers(edited(uncalculated, b"</f><v />", b"</f><v>15</v>")) == ["15"]


def test_notes_and_hidden_sheets_are_skipped_but_two_sheets_of_cards_are_refused():
    sheets = [["Read me"]], [HEADER, ["One?", 1]], [HEADER, ["Two?", 2]]
    assert answers(workbook(*sheets, hidden=1)) == ["2"]
    assert problems(workbook(*sheets)) == [(None, "SEVERAL_SHEETS")]


@pytest.mark.parametrize("claim", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_a_sheet_claims_is_not_believed(two_cards, claim):
    assert answers(edited(two_cards, b"A1:B3", claim)) == ["1", "2"]


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        (b'<row r="3"', b'<row r="1000000"', SHEET),
        (b'<row r="3"', b'<row r="99999999999"', SHEET),
        (b'r="B3"', b'r="XFD3"', SHEET),
        (b"</sheetData>", b" " * 17_000_000 + b"</sheetData>", SHEET),
        (b"</sheetData>", b"<a/>" * 400_000 + b"</sheetData>", SHEET),
        (b"</cellXfs>", b"<xf/>" * 30_000 + b"</cellXfs>", "xl/styles.xml"),
        (b"</sheets>", b"<sheet/>" * 20 + b"</sheets>", "xl/workbook.xml"),
    ],
    ids=["far row", "impossible row", "far column", "bytes", "elements", "styles", "sheets"],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(two_cards, old, new, part):
    ((_, code),) = problems(edited(two_cards, old, new, part))
    assert code == "TOO_LARGE"


def test_xml_entities_are_refused(two_cards):
    data = rewritten(two_cards, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)
    assert problems(data) == [(None, "DAMAGED_FILE")]


@pytest.mark.parametrize("part", ["mimetype", "word/document.xml"])
def test_another_kind_of_archive_is_told_how_to_be_saved(part):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(part, "application/vnd.oasis.opendocument.spreadsheet")
    (problem,) = read_sheet(file.getvalue()).problems
    assert problem.code == "UNSUPPORTED_FORMAT"
    assert ".xlsx or .csv" in problem.message


def test_any_bytes_give_either_cards_or_problems(two_cards):
    chance = random.Random(3)
    pieces = [b'"', b",", b";", b"\n", b"\r", b"\0", b"|", b"\xff\xfe", b"sep=", b"9e999", b"\x1b"]

    def damaged(data):
        data = bytearray(data)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(3)] = chance.choice([*pieces, chance.randbytes(2)])
        return bytes(data)

    files = [
        *(chance.randbytes(chance.randrange(200)) for _ in range(100)),
        *(b"".join(chance.choices(pieces, k=8)) for _ in range(100)),
        *(damaged(template(chance.choice(["fr", "en"]))) for _ in range(200)),
        *(damaged(two_cards) for _ in range(30)),
        *(rewritten(two_cards, damaged) for _ in range(30)),
    ]
    sheets = list(map(read_sheet, files))
    assert {(bool(it.cards), bool(it.problems)) for it in sheets} == {(True, False), (False, True)}
    assert not any("\x1b" in problem.message for it in sheets for problem in it.problems)
