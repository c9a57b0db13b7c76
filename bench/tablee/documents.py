"""What the players send. It is read from the web client's source, so the two cannot differ."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import api.web
from bench.failure import Failure

STATIC = Path(api.web.__file__).with_name("static")


@cache
def _source(game: str, script: str | None) -> str:
    """The first load's scripts that all games share, and that game's selections.

    A script that loads on demand comes before them, with the others of its feature.
    """
    shared = [path for part in ("net", "table", "screens", "ui") for path in _scripts(part)]
    paths = [STATIC / "net/documents.js", STATIC / game / "selections.js", *shared]
    if script:
        feature = script.partition("/")[0]
        paths = [STATIC / "on-demand" / script, *_scripts(f"on-demand/{feature}"), *paths]
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r'\$\{GAMES\.map\(.*?\.join\(" "\)\}', "${RULES}", source)


def _scripts(folder: str) -> list[Path]:
    return sorted((STATIC / folder).glob("*.js"))


def web_constant(name: str, game: str = "labyrinth", /, **given: str) -> str:
    """The first string of that name in the web client, with its `${...}` filled in for that game.

    A function that only returns a string counts as that string.
    """
    return _constant(name, game, None, given)


def on_demand(script: str, name: str, game: str = "labyrinth", /, **given: str) -> str:
    """Likewise, as that script in the folder `on-demand` has it."""
    return _constant(name, game, script, {"RULES": _EVERY_GAMES_RULES} | given)


def on_demand_operation(script: str, beginning: str, /, **given: str) -> str:
    return _string(_like(beginning), f"like {beginning}", "labyrinth", script, given)


def web_operation(beginning: str, /, **given: str) -> str:
    """The first string in the web client that starts with that pattern, filled in likewise."""
    return _string(_like(beginning), f"like {beginning}", "labyrinth", None, given)


def web_subscription(field: str) -> str:
    return web_operation(rf"subscription[^{{`]*{{\s*{field}\b")


def _like(beginning: str) -> str:
    return rf'(["`])({beginning}.*?)\1'


def _constant(name: str, game: str, script: str | None, given: Mapping[str, str]) -> str:
    pattern = rf'const {name} =(?: \([^)]*\) =>)?\s*(["`])(.*?)\1;'
    return _string(pattern, f"named {name}", game, script, given)


def _string(
    pattern: str, description: str, game: str, script: str | None, given: Mapping[str, str]
) -> str:
    found = re.search(pattern, _source(game, script), re.DOTALL)
    if not found:
        raise Failure(f"The web client has no string {description} for {game}.")

    def fill(slot: re.Match[str]) -> str:
        """Any other expression is known by its first name, and must be given."""
        return given[slot[1]] if slot[1] in given else _constant(slot[1], game, script, given)

    return re.sub(r"\$\{(\w+)[^{}]*\}", fill, found[2])


def command(name: str) -> str:
    input_type = "CreateGame" if name == "createGame" else "${type}"
    beginning = re.escape(f"mutation ($input: {input_type}Input!)")
    return web_operation(beginning, name=name, type=name[0].upper() + name[1:])


_EVERY_GAMES_RULES = " ".join(
    web_constant("RULES", path.parent.name) for path in sorted(STATIC.glob("*/selections.js"))
)
_SETTINGS = web_constant("settingsFields", RULES=_EVERY_GAMES_RULES)
SIGN_IN = f"mutation {{ result: signInAsGuest {web_constant('SIGNED_IN')} }}"
REGISTER = f"""mutation ($login: String!, $password: String!) {{
  result: register(login: $login, password: $password) {web_constant("SIGNED_IN")}
}}"""
_READ = "query ($id: ID!) {{ result: game(id: $id) {{ {} }} }}"
# A page asks once for what never changes: the table's terms, and the pictures on the board.
READ_TERMS = _READ.format(f"version ... {_SETTINGS} ... {web_constant('TABLE')}")
CHECK_SESSION = web_operation("{ now me ")
SITE_UPDATES = web_subscription("siteUpdates")
CONDUCT_UPDATES = web_subscription("conductUpdates")
TABLE_UPDATES = web_subscription("tableUpdates")
RECENT_EVENTS = 30  # how far back the web client subscribes


# The web client has no page that uses it, but other clients keep it open.
MY_UPDATES = "subscription { myUpdates { kind game { id version } } }"


@cache
def home_page(*, is_signed_in: bool) -> list[tuple[str, dict[str, object]]]:
    """Its operations, with their variables, once it has been scrolled to the lists."""
    own: list[tuple[str, dict[str, object]]] = [
        (web_constant("MY_GAMES"), {}),
        (on_demand("tournaments/documents.js", "MY_TOURNAMENTS"), {"first": 5}),
        (on_demand("challenges/home.js", "MINE"), {}),
    ]
    return [
        (web_constant("openTables", RULES=_EVERY_GAMES_RULES), {"kind": None, "first": 9}),
        (web_constant("GAMES_TO_WATCH"), {}),
        (web_constant("LEADERBOARD"), {"pool": "LABYRINTH", "season": None}),
        (on_demand("tournaments/documents.js", "PUBLIC_TOURNAMENTS"), {}),
        (on_demand("challenges/home.js", "BOTS"), {}),
        *(own if is_signed_in else []),
    ]


@cache
def read_board(game: str) -> str:
    return _READ.format(f"state {{ {web_constant('STATIC_STATE', game)} }}")


@cache
def game_updates(game: str) -> str:
    return web_constant("gameUpdates", game)
