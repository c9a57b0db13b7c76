"""What a row means, and what is wrong with it."""

import pytest

from domain.mayage.pack import MAX_ANSWER_LENGTH, AnswerKind
from services.packs.sheets import read_sheet


def sheet_of(**cells):
    cells = {"question": "Which?"} | cells
    return read_sheet(("\t".join(cells) + "\n" + "\t".join(cells.values())).encode())


def card_of(**cells):
    sheet = sheet_of(**cells)
    assert sheet.problems == ()
    return sheet.cards[0].card


def in_worlds(*worlds):
    return read_sheet(("world,question,answer\n" + "".join(f"{w},Q?,1\n" for w in worlds)).encode())


def problems(sheet):
    return [(problem.row, problem.code) for problem in sheet.problems]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1,5", "1.5"),
        ("2,50", "2.50"),
        ("07", "07"),
        ("15.0", "15"),
        ("100", "100"),
        ("1 000", "1000"),
        ("1,000,000", "1000000"),
        ("0,125", "0.125"),
        ("-3", "-3"),
        ("1,50E+01", "15"),
    ],
)
def test_a_number_keeps_its_digits_and_takes_a_decimal_point(typed, read):
    card = card_of(answer=typed)
    assert (card.kind, card.answers) == (AnswerKind.NUMBER, (read,))


def test_a_comma_before_three_digits_is_a_decimal_only_in_french_with_semicolons():
    assert read_sheet(b"question;reponse\nQ?;1,250").cards[0].card.answers == ("1.250",)
    assert problems(read_sheet(b'question,answer\nQ?,"1,250"')) == [(2, "AMBIGUOUS_NUMBER")]


@pytest.mark.parametrize(
    "answer",
    ["14 juillet", "14-juillet", "1er mai", "14/07/1789", "1/2", "8:30", "=", "#", "VRAI", "1-2"],
)
def test_an_honest_answer_is_not_taken_for_a_mishap(answer):
    assert card_of(answer=answer).answers == (answer,)


@pytest.mark.parametrize(
    "answer", ["01-févr", "03-avr.", "2-Jan", "Jan-50", "01/02/2026", "1/2/26", "2026-02-01"]
)
def test_a_fraction_that_became_a_date_is_explained(answer):
    (problem,) = sheet_of(answer=answer).problems
    assert (problem.row, problem.code) == (2, "TURNED_INTO_DATE")
    assert answer in problem.message


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ({"answer": ""}, "NO_ANSWER"),
        ({"answer": " | "}, "NO_ANSWER"),
        ({"answer": "1", "question": ""}, "NO_PROMPT"),
        ({"answer": "1.5", "wrong": "1,50"}, "ANSWER_AMONG_WRONG"),
        ({"answer": "six | cœur", "wrong": "coeur"}, "ANSWER_AMONG_WRONG"),
        ({"answer": "1", "wrong 1": "2", "wrong 2": "02"}, "DUPLICATE_CHOICE"),
        ({"answer": "1.2E+11"}, "AMBIGUOUS_NUMBER"),
        ({"answer": "#NOM?"}, "ERROR_CELL"),
        ({"answer": "=8+7"}, "FORMULA"),
        ({"answer": "=SUM(A1:A2)"}, "FORMULA"),
        ({"answer": "a" * (MAX_ANSWER_LENGTH + 1)}, "TOO_LONG"),
        ({"answer": "a|" * 21}, "TOO_LONG"),
        ({"answer": "1", "question": "a" * 501}, "TOO_LONG"),
        ({"answer": "1", "question": "a" + "\0" * 3000 + "b"}, "TOO_LONG"),
        ({"answer": "1", "world": "a" * 61}, "TOO_LONG"),
        ({"answer": "1", "level": "4"}, "UNKNOWN_VALUE"),
        ({"answer": "1", "accents": "maybe"}, "UNKNOWN_VALUE"),
        ({"answer": "", "type": "juggle"}, "UNKNOWN_VALUE"),
        ({"answer": "1", "type": "QCM"}, "TYPE_MISMATCH"),
        ({"answer": "1", "wrong": "2", "type": "mime"}, "TYPE_MISMATCH"),
    ],
)
def test_a_faulty_row_gets_one_problem_that_names_the_cause(cells, code):
    assert problems(sheet_of(**cells)) == [(2, code)]


def test_choices_may_differ_only_by_accents_which_then_count():
    assert card_of(answer="à", wrong="a").accents_count
    assert not card_of(answer="à | a", wrong="as").accents_count


def test_choices_may_differ_only_by_a_capital():
    assert card_of(answer="Paris", wrong="paris").choices == ("Paris", "paris")


def test_there_may_be_many_wrong_columns():
    card = card_of(answer="0", **{f"faux {number}": str(number) for number in range(1, 13)})
    assert sorted(map(int, card.choices)) == list(range(13))


@pytest.mark.parametrize(
    "cells",
    [
        {"niveau": "Niveau 2", "accents": "Oui", "type": "À dessiner"},
        {"level": "2.0", "accents": "TRUE", "kind": "perform"},
    ],
)
def test_options_are_read_in_either_language(cells):
    card = card_of(answer="", **cells)
    assert (card.level, card.accents_count, card.kind) == (2, True, AnswerKind.PERFORMED)


def test_a_blank_world_continues_a_merged_cell():
    sheet = in_worlds("Mots", "", "", "Temps", "")
    assert [entry.world for entry in sheet.cards] == ["Mots"] * 3 + ["Temps"] * 2


def test_a_world_alone_on_its_row_heads_the_cards_below():
    (entry,) = read_sheet(b"world,question,answer\nHistoire,,\n,Q?,1\nTemps,,").cards
    assert (entry.row, entry.world) == (3, "Histoire")


def test_a_card_typed_into_the_world_column_is_not_dropped():
    sheet = read_sheet(b"world,question,answer\nMots,Q?,1\nTemps;Q?;2")
    assert problems(sheet) == [(3, "NO_PROMPT")]


def test_a_blank_world_is_refused_where_it_is_unclear():
    assert problems(in_worlds("", "Mots")) == [(2, "NO_WORLD")]
    assert problems(in_worlds("Mots", "Mots", "Temps", "")) == [(5, "NO_WORLD")]


def test_an_empty_world_column_is_as_good_as_none():
    assert [entry.world for entry in in_worlds("", "").cards] == [None, None]


def test_an_eighth_world_is_refused_on_its_first_row():
    seven = ["Mots", "words", "Parapluie", "Art", "l'art", "B", "C", "D", "E", "F"]
    assert problems(in_worlds(*seven)) == []
    assert problems(in_worlds(*seven, "Temps", "Temps")) == [(12, "TOO_MANY_WORLDS")]
