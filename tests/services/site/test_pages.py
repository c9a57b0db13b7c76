"""Operators' Markdown, and the privacy page that comes with Tablée."""

import json
import re

import pytest
from msgspec import structs

from infra.settings import DAY, Settings
from infra.settings.rates import Rate
from services.classes.retention import MONTHS_KEPT
from services.safety import retention
from services.site.markdown import MAX_BYTES, BadPage, read_document
from services.site.shipped import shipped_pages

LEGAL = (
    "# Mentions légales\n\nÉcole **Jean Macé**,\n[écrire](mailto:a@b.example)\n\n3. un\n4. deux\n"
)


def content(markdown):
    return json.loads(read_document(f"# Title\n\n{markdown}".encode()).content)


def test_a_page_becomes_a_title_and_a_tree():
    title, _, tree = read_document(LEGAL.encode())

    link = ["a", {"href": "mailto:a@b.example"}, "écrire"]
    assert title == "Mentions légales"
    assert json.loads(tree) == [
        ["p", {}, "École ", ["strong", {}, "Jean Macé"], ",", " ", link],
        ["ol", {"start": "3"}, ["li", {}, "un"], ["li", {}, "deux"]],
    ]


@pytest.mark.parametrize(
    "file",
    [
        LEGAL.encode("utf-8-sig"),
        LEGAL.encode("utf-16"),
        LEGAL.replace("\n", "\r\n").encode(),
        f"\n\n{LEGAL}\n\n".encode(),
        f"---\ntitle: x\n---\n{LEGAL}".encode(),
    ],
)
def test_it_is_the_same_however_an_editor_saves_it(file):
    found, clean = read_document(file), read_document(LEGAL.encode())

    assert (found.title, found.content) == (clean.title, clean.content)


def test_html_stays_text():
    markup = "<script>alert(1)</script><img src=//other.example>"

    assert content(markup) == [["p", {}, markup]]


@pytest.mark.parametrize(
    "link",
    [
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&#58;alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
        "[a](//other.example)",
        "[a](www.other.example)",
        "[a][b]\n\n[b]: vbscript:x",
    ],
)
def test_a_link_of_another_kind_is_refused_with_its_line(link):
    with pytest.raises(BadPage, match="line 3 links to"):
        content(link)


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        (b"", "begin with its title"),
        (b"#Legal\n\ntext", "a space after the #"),
        (b"# Legal\n", "nothing under its title"),
        (b"# " + b"x" * 61 + b"\ntext", "1 to 60"),
        (b"# Legal\n\n![logo](https://other.example/a.png)", "line 3 has a picture"),
        (LEGAL.encode("cp1252"), "Line 1 is not in UTF-8"),
        (LEGAL.encode("ascii", "ignore").decode().encode("utf-16-le"), "not plain text"),
        (b"PK\x03\x04", "word processor"),
        (b"# Legal\n" + b"x" * MAX_BYTES, "over 100 KB"),
    ],
)
def test_a_bad_file_is_told_what_to_change(file, advice):
    with pytest.raises(BadPage, match=advice):
        read_document(file)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_privacy_pages_durations_are_the_defaults(language):
    defaults = Settings()
    rates = [each for each in structs.astuple(defaults) if isinstance(each, Rate)]
    text = shipped_pages(defaults)[language].markdown

    found = re.findall(r"(\d+)\s(\w+)", text)

    assert retention.PAST_NAME_LIFETIME == retention.REPORT_LIFETIME
    assert not defaults.banned_address_seconds
    assert [(int(number), unit[0] == "m") for number, unit in found] == [
        (defaults.token_seconds / DAY, False),
        (defaults.typed_text_seconds / DAY, False),
        (max(rate.seconds for rate in rates) / DAY, False),
        (retention.REPORT_LIFETIME.days, False),
        (retention.SANCTION_LIFETIME.days, False),
        (retention.RECORD_LIFETIME.days, False),
        (MONTHS_KEPT, True),
    ]


def test_the_privacy_page_follows_the_operators_settings():
    pages = shipped_pages(Settings(token_seconds=DAY, typed_text_seconds=7200))

    assert "after 1 day without" in pages["en"].markdown
    assert "pendant 2 heures." in pages["fr"].markdown
