"""Every reason that the server can give has words in the web client, and is in the manual."""

import json
import re
from collections import Counter

import pytest

from api.web.bundle import read_refusal_words, refusal_word_files
from domain.refusals import RefusalCode
from tests.support.reasons import (
    LIST,
    ROOT,
    STATIC,
    first_load_words_in,
    list_of_reasons,
    uses_in,
    words_in,
)

EXAMPLE = ROOT / "examples/connect_four"


@pytest.fixture(scope="module")
def uses():
    return uses_in(ROOT) + uses_in(EXAMPLE)


@pytest.fixture(scope="module")
def words():
    return words_in(ROOT) | words_in(EXAMPLE)


def test_every_reason_has_words_in_both_languages(uses, words):
    assert {use.reason for use in uses if not all(words.get(use.reason, [""]))} == set()


def test_no_words_outlive_their_reason(uses):
    assert read_refusal_words(ROOT / STATIC).keys() - {use.reason for use in uses} == set()


def test_no_reason_is_worded_twice():
    worded = Counter(first_load_words_in(ROOT).keys())
    for path in refusal_word_files(ROOT / STATIC):
        worded.update(json.loads(path.read_text()).keys())

    assert [reason for reason, times in worded.items() if times > 1] == []


def test_every_code_has_words_for_when_those_of_its_reasons_fail_to_load():
    assert set(RefusalCode) - first_load_words_in(ROOT).keys() == set()


def test_words_ask_only_for_numbers_that_the_refusal_carries(uses, words):
    for use in uses:
        english, french = (set(re.findall(r"\{(\w+)\}", text)) for text in words[use.reason])
        carried = {"limit"} if use.has_limit else set()
        if use.has_wait:
            carried |= {"seconds", "when"}
        assert english == french <= carried, use


def test_a_reason_that_cannot_be_read_from_the_source_is_an_error(tmp_path):
    (tmp_path / "domain").mkdir()
    (tmp_path / "domain/rules.py").write_text('Refusal.invalid(f"NO_{thing}", "Pick another.")')

    with pytest.raises(ValueError, match=r"rules\.py:1: give the reason as a literal"):
        uses_in(tmp_path)


def test_the_manual_lists_every_reason():
    assert LIST.read_text() == list_of_reasons(), "Run scripts/refusals."
