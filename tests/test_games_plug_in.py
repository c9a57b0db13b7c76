"""No shared source file names a game: shared code learns of games from the three lists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "services", "projections", "infra", "domain")
GAME_NAME = re.compile(r"labyrinth|mayage|connect.?four", re.IGNORECASE)

LISTS = {"domain/registry.py", "api/schema/registry.py", "api/web/static/games.js"}
GAME_FOLDERS = tuple(
    f"{layer}/{game}/"
    for layer in ("domain", "api/schema", "api/web/static")
    for game in ("labyrinth", "mayage", "connect_four", "connect-four")
)
EXCEPTIONS = {
    "services/packs/": "Reading and storing packs of cards is Mayage's own use case.",
    "api/cli/pack.py": "The command for that use case.",
    "infra/migrations/": "They describe what was already stored, and are never edited.",
}


@pytest.fixture(scope="module")
def naming_a_game():
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return {
        path.relative_to(ROOT).as_posix()
        for path in files
        if path.is_file()
        and "__pycache__" not in path.parts
        and GAME_NAME.search(path.read_text(errors="ignore"))
    }


def test_only_the_lists_name_a_game(naming_a_game):
    shared = {path for path in naming_a_game if not path.startswith((*GAME_FOLDERS, *EXCEPTIONS))}

    assert shared == LISTS


@pytest.mark.parametrize("exception", EXCEPTIONS)
def test_every_exception_is_still_needed(naming_a_game, exception):
    assert any(path.startswith(exception) for path in naming_a_game)
