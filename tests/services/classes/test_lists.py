import io
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from services.classes.lists.files import Problem, read_list

SHEETS = Path(__file__).parents[2] / "fixtures" / "sheets"
CLASS = [("Léa", "Dupont"), ("Jean-Baptiste", "Le Gall"), ("Léa", "Martin"), ("Noah", "Traoré")]


def written(row, above="", below=""):
    """`{F}` and `{L}` are the names in capitals."""
    rows = [
        row.format(f=first, l=last, F=first.upper(), L=last.upper(), n=number)
        for number, (first, last) in enumerate(CLASS, start=1)
    ]
    return "\n".join([above, *rows, below])


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(text, encoding="utf-8", **options):
    return read_list(text.encode(encoding), **options).found


@pytest.mark.parametrize(
    "text",
    [
        written("{f} {l}"),
        written("{l} {f}"),
        written("{L} {f}"),
        written("{f} {L}"),
        written("{L} {F}"),
        written("{l}, {f}"),
        written('"{l}, {f}",12/03/2019', "Name,Date of birth"),
        written("{n}. {L} {f}", "Classe de CE1 - Mme Roche", "Total : 4"),
        written("{n}) {f} {l} (CE1)", "CE1 B\n"),
        written("- {L} {f} 12/03/2019"),
        written("{L} {f} né(e) le 12/03/2019"),
        written("{l}\t{f}"),
        written("{f}\t{l}", "Les Hiboux"),
        written("{n};{L};{f};12/03/2019;F;CE1", "Élèves"),
        written("{L};{f};Nantes"),
        written("{f} {l}\tNantes\tp{n}@example.org"),
        written("{n};{L};{f}", "École Jules Verne;;\n;;\nN°;NOM;Prénom", ";Total;4"),
        written("{f},{l},Pat,Smith", "First name,Last name,Parent first name,Parent surname"),
        written("{l},{f}", "Surname,Forename"),
        written("{l} {f}", "Nom Prénom"),
        written("{f} {l}", "Prénom et nom"),
        written("{f} {l};Roche", "Élève;Nom du responsable"),
        written("{n};{l};{f}", "Élève;Nom;Prénom"),
        written('{L};;"{f}, Marie";2019-03-12', "Nom élève;Nom d'usage élève;Prénom élève;Né le"),
        written("{f}, {l}", "Liste; CE1; 2026"),
        written("{l},{f}", "CE1\tB\nNom,Prénom"),
        ", ".join(f"{first} {last}" for first, last in CLASS),
    ],
)
def test_a_list_gives_the_same_pupils_however_the_school_keeps_it(text):
    assert read(text).names == CLASS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_any_usual_encoding(encoding):
    assert read(written("{L};{f}", "Nom;Prénom").replace("\n", "\r\n"), encoding).names == CLASS


def test_first_names_alone_are_kept_whole():
    assert read("Prénom\nana paula\nTOM").names == [("Ana Paula", ""), ("Tom", "")]
    assert read("Léa, Tom").names == [("Léa", ""), ("Tom", "")]
    assert read("Dupont, Léa").names == [("Léa", "Dupont")]


def test_an_order_that_was_guessed_is_reported_and_can_be_turned_round():
    text = "Okafor Chidi\nNowak Bartek"
    assert (read(text).names[0], read(text).last_name_first) == (("Okafor", "Chidi"), False)
    turned = read(text, last_name_first=True)
    assert (turned.names[0], turned.last_name_first) == (("Chidi", "Okafor"), True)
    assert read("OKAFOR Chidi\nNOWAK Bartek").last_name_first is None


def test_rows_that_were_left_out_are_reported():
    found = read(written("{L};{f}", "CE1 B;\nNom;Prénom", "ROUX;\nNom;Prénom"))
    assert found.ignored == ["CE1 B", "ROUX"]


def test_a_last_name_that_is_also_a_word_of_titles_stays_a_pupil():
    assert read("Nom;Prénom\nMonsieur;Léa\nChild;Tom").names == [
        ("Léa", "Monsieur"),
        ("Tom", "Child"),
    ]


def test_a_workbook_is_read_from_the_sheet_that_has_the_names():
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Sortie à la piscine"])
    sheet = book.create_sheet("CE1")
    for row in [["Liste"], [], ["Prénom", "Nom", "Naissance"]]:
        sheet.append(row)
    for first, last in CLASS:
        sheet.append([first, last.upper(), date(2019, 3, 12)])
    reading = read_list(saved(book))
    assert (reading.found.names, reading.other_sheets) == (CLASS, ["Notes"])


@pytest.mark.parametrize("name", ["class.ods", "class.xls"])
def test_a_list_that_libreoffice_saved_is_read(name):
    reading = read_list((SHEETS / name).read_bytes())
    assert (reading.found.names, reading.other_sheets) == (CLASS, ["Notes"])
    assert reading.found.ignored == ["Liste de la classe de CE1", "Total 4"]


def test_a_formula_that_was_never_calculated_is_named_as_the_cause():
    book = openpyxl.Workbook()
    book.active.append(["Léa", "=1+1"])
    assert read_list(saved(book)).found is Problem.FORMULA


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"%PDF-1.7", Problem.UNREADABLE),
        (b"PK\x03\x04 cut short", Problem.UNREADABLE),
        (b"Tom\n" * 501, Problem.TOO_LARGE),
        ("L\ufffda\nZoé".encode(), Problem.BAD_ENCODING),
    ],
)
def test_a_file_that_cannot_be_used_says_why(data, problem):
    assert read_list(data).found is problem
