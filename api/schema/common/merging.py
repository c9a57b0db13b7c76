"""Builds one GraphQL type from parts that several modules declare."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

import strawberry
from strawberry.types import get_object_definition


def merged_type(name: str, description: str, *parts: type, is_input: bool = False) -> Any:
    """A type with the fields of all the parts."""
    owners: dict[str, type] = {}
    for part in parts:
        for field in get_object_definition(part, strict=True).fields:
            if (owner := owners.setdefault(field.name, part)) is not part:
                raise TypeError(
                    f"{owner.__name__} and {part.__name__} both add `{field.name}` to {name}."
                )
    merged = type(name, parts, {})
    return strawberry.type(merged, description=description, is_input=is_input)


def merged_enum(name: str, description: str, parts: Iterable[Mapping[str, str]]) -> Any:
    """An enum from names and their descriptions. A name in several parts gets all of theirs."""
    descriptions: dict[str, list[str]] = {}
    for part in parts:
        for value, text in part.items():
            descriptions.setdefault(str(value), []).append(text)
    values = {
        value: strawberry.enum_value(value, description=" ".join(texts))
        for value, texts in descriptions.items()
    }
    return strawberry.enum(Enum(name, values), description=description)  # type: ignore[call-overload]
