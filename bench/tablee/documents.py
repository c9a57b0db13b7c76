"""What the players send. It is read from the web client's source, so the two cannot differ."""

import re
from pathlib import Path

import api.web
from bench.failure import Failure

STATIC = Path(api.web.__file__).with_name("static")
_SOURCES = ("net/documents.js", "net/api.js", "labyrinth/selections.js")
_SOURCE = "\n".join((STATIC / name).read_text(encoding="utf-8") for name in _SOURCES)


def web_constant(name: str, /, **given: str) -> str:
    """The first string of that name in the web client, with its `${...}` filled in.

    A function that only returns a string counts as that string.
    """
    found = re.search(rf'const {name} =(?: \([^)]*\) =>)?\s*(["`])(.*?)\1;', _SOURCE, re.DOTALL)
    if not found:
        raise Failure(f"The web client has no string named {name} in {', '.join(_SOURCES)}.")
    return re.sub(
        r"\$\{(\w+)(?:\(\w+\))?\}",
        lambda slot: given.get(slot[1]) or web_constant(slot[1]),
        found[2],
    )


def command(name: str) -> str:
    return web_constant("document", name=name, type=name[0].upper() + name[1:])


_EVERY_GAMES_RULES = " ".join(
    fragment
    for path in sorted(STATIC.glob("*/selections.js"))
    for fragment in re.findall(r'const RULES =\s*"(.*?)";', path.read_text(encoding="utf-8"))
)
_SETTINGS = web_constant("settingsFields", RULES=_EVERY_GAMES_RULES)
SIGN_IN = f"mutation {{ result: signInAsGuest {web_constant('SIGNED_IN')} }}"
# A page asks once for what never changes: the table's terms, and the pictures on the board.
READ_TERMS, READ_BOARD = (
    f"query ($id: ID!) {{ result: game(id: $id) {{ {selection} }} }}"
    for selection in (
        f"version ... {_SETTINGS} ... {web_constant('TABLE')}",
        f"state {{ {web_constant('STATIC_STATE')} }}",
    )
)
GAME_UPDATES = web_constant("gameUpdates")
RECENT_EVENTS = 30  # how far back the web client subscribes
