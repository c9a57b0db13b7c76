"""Estimates the memory of a request, before and after it is decoded."""

from collections.abc import Iterable, Iterator
from sys import getsizeof
from typing import Any

CHARACTERS_PER_NUMBER = 40  # a longer one counts as several, as reading it takes quadratic time


def values_in(text: bytes | bytearray, enough: int) -> int:
    """About how many values that JSON holds, without building any. Stops soon after `enough`.

    It is never under their number less one, nor over three times it for numbers of usual length.
    """
    if b"\\" in text:
        text = text.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    # With so many strings there are enough commas, whatever the rest is taken for.
    between_strings = text.split(b'"', 4 * enough)[::2]
    structure = b"".join(between_strings).translate(None, b" \t\r\n")
    count = len(structure) // CHARACTERS_PER_NUMBER
    return count if count > enough else count + sum(map(structure.count, (b",", b"[", b"{")))


def bytes_held_by(*decoded: object) -> int:
    """A text with one emoji takes four bytes a character, and `{}` takes 64."""
    total = sum(map(getsizeof, decoded))
    for container in containers_in(decoded):
        total += sum(map(getsizeof, container))
        if type(container) is dict:
            total += sum(map(getsizeof, container.values()))
    return total


def containers_in(values: Iterable[object]) -> Iterator[Any]:
    """Every dict and list of decoded JSON. Each is given before it is looked into."""
    pending = [values]
    for inside in pending:
        for value in inside:
            if type(value) is dict:
                yield value
                pending.append(value.values())
            elif type(value) is list:
                yield value
                pending.append(value)
