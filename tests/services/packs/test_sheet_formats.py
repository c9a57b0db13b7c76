"""The same workbook as .ods, .xls and .xlsx. LibreOffice saved the fixtures, in French."""

import asyncio
import random
from pathlib import Path

import pytest

from services.packs import jobs, workers
from services.packs.sheets import Layout, read_sheet
from tests.services.packs.test_sheet_workbooks import edited, problems

FIXTURES = Path(__file__).parents[2] / "fixtures" / "sheets"
FORMATS = ["ods", "xls", "xlsx"]
ROW = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell %s</table:table-row>'
EMPTY = b'table:number-columns-repeated="16384"/>'
FILLED = b'table:number-columns-repeated="%d"><text:p>a</text:p></table:table-cell>'


def fixture(name):
    return (FIXTURES / name).read_bytes()


def with_row(row):
    end = b"</table:table>"
    return edited(fixture("formats.ods"), end, row + end, "content.xml")


@pytest.mark.parametrize("extension", FORMATS)
def test_cells_are_read_as_shown_and_all_else_gives_a_warning(extension):
    sheet = read_sheet(fixture(f"formats.{extension}"))

    assert [entry.card.answers[0] for entry in sheet.cards] == [
        *("2,50 €", "90 cm", "07", "3.33", "3 1/2", "50 %", "1250", "1.250", "08:30", "VRAI"),
        *("15", "le cœur"),
    ]
    assert sheet.cards[-2].card.prompt == "Six et neuf ?"
    # Its picture lies beside the cards. Only an .xlsx is searched for where.
    others = [(None, "UNUSED_PICTURES"), (None, "UNUSED_COMMENTS")]
    if extension == "xlsx":
        others = [(None, "UNUSED_COMMENTS"), (2, "UNUSED_PICTURES")]
    assert [(warning.row, warning.code) for warning in sheet.warnings] == [
        (None, "UNUSED_SHEET"),
        (None, "UNUSED_SHEET"),
        *others,
        (6, "HIDDEN_ROWS"),
    ]
    assert sheet.warnings[1].message.startswith('The hidden sheet "Brouillon"')


@pytest.mark.parametrize("extension", ["ods", "xls"])
def test_a_date_an_error_and_endless_decimals_are_refused(extension):
    found = problems(fixture(f"mistakes.{extension}"))
    assert found == [(2, "TURNED_INTO_DATE"), (3, "ERROR_CELL"), (4, "AMBIGUOUS_NUMBER")]


def test_repeated_rows_and_cells_are_free_if_empty_and_bounded_if_not():
    assert problems(with_row(ROW % (1_000_000, EMPTY))) == []
    for row in (ROW % (10**9, FILLED % 50), ROW % (1, FILLED % 10**9)):
        assert [code for _, code in problems(with_row(row))] == ["TOO_LARGE"]


@pytest.mark.parametrize("extension", ["ods", "xls"])
def test_a_file_that_is_cut_short_gives_a_problem(extension):
    data, chance = fixture(f"formats.{extension}"), random.Random(1)
    for length in chance.sample(range(8, len(data) // 2), 20):
        assert problems(data[:length]) in ([(None, "DAMAGED_FILE")], [(None, "UNSUPPORTED_FORMAT")])


async def test_a_large_sheet_is_read_in_another_process_with_the_same_result(monkeypatch):
    data = "Où ?\tici\tlà\n".encode() * 1000
    monkeypatch.setattr(jobs, "read_sheet", None)

    assert await workers.Worker().run(jobs.ReadSheet(Layout.ANSWER_FIRST), data) == read_sheet(
        data, Layout.ANSWER_FIRST
    )


async def test_a_reading_that_takes_too_long_is_stopped(monkeypatch):
    children, start = [], asyncio.create_subprocess_exec

    async def recorded(*command, **options):
        children.append(await start(*command, **options))
        return children[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recorded)
    monkeypatch.setattr(workers, "MAX_SECONDS", 0)

    sheet = await workers.Worker().run(jobs.ReadSheet(None), fixture("formats.ods"))

    assert [problem.code for problem in sheet.problems] == ["TOO_LARGE"]
    assert children[0].returncode < 0
