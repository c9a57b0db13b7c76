"""The text of docs/adding-a-game.md matches the code. test_connect_four.py follows it."""

from dataclasses import fields

import pytest

from api.schema.common.descriptor import GameSchema
from domain.descriptor import Bots, Game, Rules
from tests.support.tutorial import ROOT, TUTORIAL, code_blocks, list_edits

EXAMPLE = ROOT / "examples" / "connect_four"


@pytest.mark.parametrize(("language", "pattern"), [("python", "*.py"), ("js", "*.js")])
def test_every_excerpt_is_in_the_example(language, pattern):
    sources = [path.read_text() for path in EXAMPLE.rglob(pattern)]
    excerpts = code_blocks(language)

    assert excerpts
    assert [text for text in excerpts if not any(text in source for source in sources)] == []


def test_it_edits_the_three_lists_and_its_diffs_fit_them():
    edits = list(list_edits())

    assert {path for path, _, _ in edits} == {
        "domain/registry.py",
        "api/schema/registry.py",
        "api/web/static/games.js",
    }
    for path, before, _ in edits:
        assert (ROOT / path).read_text().count(before) == 1, (path, before)


def test_the_example_overwrites_no_file_of_the_project():
    files = [path.relative_to(EXAMPLE) for path in EXAMPLE.rglob("*") if path.is_file()]

    assert files
    assert [path for path in files if (ROOT / path).exists()] == []


@pytest.mark.parametrize("descriptor", [Game, Rules, Bots, GameSchema])
def test_it_explains_every_field_of_the_descriptors(descriptor):
    text = TUTORIAL.read_text()
    names = [field.name for field in fields(descriptor)]

    assert [name for name in names if f"`{name}`" not in text and f"`{name}(" not in text] == []
