"""The kinds of value that `tablee site` takes."""

import re
from datetime import timedelta

import click

from domain.names import is_name

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
_LONGEST = timedelta(days=365)


class Text(click.ParamType[str]):
    name = "text"

    def __init__(self, max_length: int) -> None:
        self._max_length = max_length

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = " ".join(value.split())
        if text and not is_name(text, self._max_length):
            self.fail(f"give at most {self._max_length} printable characters.", param, ctx)
        return text


class _Pattern(click.ParamType[str]):
    def __init__(self, name: str, pattern: str, wanted: str) -> None:
        self.name = name
        self._pattern = pattern
        self._wanted = wanted

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = value.strip().lower().removesuffix("/")
        if not re.fullmatch(self._pattern, text):
            self.fail(f"give {self._wanted}.", param, ctx)
        return text


class _Duration(click.ParamType[timedelta]):
    name = "duration"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> timedelta:
        found = re.fullmatch(r"([1-9][0-9]{0,6}) ?([smhd])", value.strip().lower())
        if not found or (duration := timedelta(**{_UNITS[found[2]]: int(found[1])})) > _LONGEST:
            self.fail("give a time such as 90s, 30m, 2h or 7d, of a year at most.", param, ctx)
        return duration


ADDRESS = _Pattern(
    "url", r"(https?://[\w.:\[\]-]{1,260})?", "an address with no path, like https://games.example"
)
PAGE_NAME = _Pattern("name", r"[a-z][a-z0-9-]{0,29}", "up to 30 letters, digits or -, like legal")
LANGUAGE = click.Choice(["en", "fr"], case_sensitive=False)
DURATION = _Duration()
