"""Finds every refusal's reason in the source. `scripts/refusals` runs this to write their list."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from api.web.bundle import read_refusal_words

ROOT = Path(__file__).parents[2]
LIST = ROOT / "docs/refusals.md"
STATIC = "api/web/static"
# These refuse only the server's own jobs, so no client ever gets them.
INTERNAL = {"INVALID_LOG", "NOTHING_DUE"}

_CODE_OF_SHORTCUT = {
    "invalid": "INVALID_INPUT",
    "not_allowed": "NOT_ALLOWED",
    "wrong_phase": "WRONG_PHASE",
}
_FIRST_LOAD_WORDS = re.compile(r'"refusal\.(\w+)": \[\s*"(.*?)",\s*"(.*?)",?\s*\]')
_INTRODUCTION = """\
# Refusal reasons

A [refusal](clients.md#refusals-and-errors) has a `code`, which is its kind, and a `reason`, which
is its exact cause. More reasons may be added, so fall back on the code. Below, `{limit}` stands for
the refusal's `limit`, and `{when}` for its `retryAfterSeconds`
in words, such as "in 5 minutes".

## Adding a reason

1. Name it where you refuse: `Refusal.invalid("LOGIN_TOO_SHORT", message, limit=3)`.
2. Say its cause and the next step, in English and French, in any JSON file in
   `api/web/static/words/refusals/`, or in your game's `refusals.json`. The server joins these
   files. The page fetches them at its first refusal, and uses the code's words if that fails.
3. Run `scripts/refusals`, which writes this page.

## The reasons

| reason | code | what the web client says |
| --- | --- | --- |
"""


class Use(NamedTuple):
    reason: str
    code: str
    has_limit: bool
    has_wait: bool


def uses_in(root: Path) -> list[Use]:
    packages = ("api", "services", "domain")
    paths = (path for package in packages for path in (root / package).rglob("*.py"))
    return [use for path in paths for use in _uses(path) if use.reason not in INTERNAL]


def words_in(root: Path) -> dict[str, tuple[str, str]]:
    return first_load_words_in(root) | read_refusal_words(root / STATIC)


def first_load_words_in(root: Path) -> dict[str, tuple[str, str]]:
    static = root / STATIC
    tables = (path.read_text() for path in [*static.glob("words/*.js"), *static.glob("*/words.js")])
    found = (each for table in tables for each in _FIRST_LOAD_WORDS.findall(table))
    return {key: (english, french) for key, english, french in found}


def list_of_reasons() -> str:
    uses, words = uses_in(ROOT), words_in(ROOT)
    rows = []
    for reason in sorted({use.reason for use in uses}):
        codes = sorted({f"`{use.code}`" for use in uses if use.reason == reason})
        english, _ = words.get(reason, ("", ""))
        rows.append(f"| `{reason}` | {' or '.join(codes)} | {english} |\n")
    return _INTRODUCTION + "".join(rows)


def _uses(path: Path) -> Iterator[Use]:
    source = path.read_text()
    if "Refusal" not in source:
        return
    defines_refusal = path == ROOT / "domain/refusals.py"
    for call in ast.walk(ast.parse(source)):
        match call:
            case ast.Call(ast.Name("Refusal") | ast.Attribute(attr="Refusal"), [kind, reason, *_]):
                code = ast.unparse(kind).rpartition(".")[2]
            case ast.Call(
                ast.Name("cls"), [ast.Attribute(attr=code), ast.Constant() as reason, *_]
            ) if defines_refusal:
                pass
            case ast.Call(ast.Attribute(owner, name), [reason, *_]) if (
                name in _CODE_OF_SHORTCUT and ast.unparse(owner).endswith("Refusal")
            ):
                code = _CODE_OF_SHORTCUT[name]
            case _:
                continue
        if not isinstance(reason, ast.Constant) or not re.fullmatch(
            "[A-Z0-9_]+", str(reason.value)
        ):
            raise ValueError(
                f'{path}:{call.lineno}: give the reason as a literal, like "GAME_FULL".'
            )
        named = {each.arg for each in call.keywords}
        has_wait = (
            code == "RATE_LIMITED" or len(call.args) > 3
        )  # after the code, reason and message
        yield Use(str(reason.value), code, "limit" in named, has_wait)


if __name__ == "__main__":
    LIST.write_text(list_of_reasons())
