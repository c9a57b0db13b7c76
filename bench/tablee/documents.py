"""What the players send. It is read from the web client's source, so the two cannot differ."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import api.web
from bench.failure import Failure

STATIC = Path(api.web.__file__).with_name("static")


@cache
def _source(game: str) -> str:
    """The first load's scripts that all games share, and that game's selections."""
    shared = [path for part in ("net", "table", "screens") for path in _scripts(part)]
    paths = [STATIC / "net/documents.js", STATIC / game / "selections.js", *shared]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _scripts(folder: str) -> list[Path]:
    return sorted((STATIC / folder).glob("*.js"))


def web_constant(name: str, game: str = "labyrinth", /, **given: str) -> str:
    """The first string of that name in the web client, with its `${...}` filled in for that game.

    A function that only returns a string counts as that string.
    """
    pattern = rf'const {name} =(?: \([^)]*\) =>)?\s*(["`])(.*?)\1;'
    return _string(pattern, f"named {name}", game, given)


def web_operation(beginning: str, /, **given: str) -> str:
    """The first string in the web client that starts with that pattern, filled in likewise."""
    return _string(rf'(["`])({beginning}.*?)\1', f"like {beginning}", "labyrinth", given)


def web_subscription(field: str) -> str:
    return web_operation(rf"subscription[^{{`]*{{\s*{field}\b")


def _string(pattern: str, description: str, game: str, given: Mapping[str, str]) -> str:
    found = re.search(pattern, _source(game), re.DOTALL)
    if not found:
        raise Failure(f"The web client has no string {description} for {game}.")
    return re.sub(
        r"\$\{(\w+)(?:\(\w+\))?\}",
        lambda slot: given.get(slot[1]) or web_constant(slot[1], game),
        found[2],
    )


def command(name: str) -> str:
    input_type = "CreateGame" if name == "createGame" else "${type}"
    beginning = re.escape(f"mutation ($input: {input_type}Input!)")
    return web_operation(beginning, name=name, type=name[0].upper() + name[1:])


_EVERY_GAMES_RULES = " ".join(
    fragment
    for path in sorted(STATIC.glob("*/selections.js"))
    for fragment in re.findall(r'const RULES =\s*"(.*?)";', path.read_text(encoding="utf-8"))
)
_SETTINGS = web_constant("settingsFields", RULES=_EVERY_GAMES_RULES)
SIGN_IN = f"mutation {{ result: signInAsGuest {web_constant('SIGNED_IN')} }}"
_READ = "query ($id: ID!) {{ result: game(id: $id) {{ {} }} }}"
# A page asks once for what never changes: the table's terms, and the pictures on the board.
READ_TERMS = _READ.format(f"version ... {_SETTINGS} ... {web_constant('TABLE')}")
CHECK_SESSION = web_operation("{ now me ")
TABLE_UPDATES = web_subscription("tableUpdates")
RECENT_EVENTS = 30  # how far back the web client subscribes


# The web client has no page that uses it, but other clients keep it open.
MY_UPDATES = "subscription { myUpdates { kind game { id version } } }"


@cache
def home_page(*, is_signed_in: bool) -> list[tuple[str, dict[str, object]]]:
    """Its subscriptions, with their variables."""
    return [
        (web_constant("openTables", RULES=_EVERY_GAMES_RULES), {"kind": None, "first": 9}),
        (web_constant("GAMES_TO_WATCH"), {}),
        (web_constant("LEADERBOARD"), {"pool": "LABYRINTH", "season": None}),
        *([(web_constant("MY_GAMES"), {})] if is_signed_in else []),
    ]


@cache
def read_board(game: str) -> str:
    return _READ.format(f"state {{ {web_constant('STATIC_STATE', game)} }}")


@cache
def game_updates(game: str) -> str:
    return web_constant("gameUpdates", game)
