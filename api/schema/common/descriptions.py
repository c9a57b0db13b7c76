"""Short ways to give each part of the schema its description."""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar, cast

import strawberry

F = TypeVar("F", bound=Callable[..., Any])


def described(description: str, **options: Any) -> Any:
    """A field that holds its value."""
    return strawberry.field(description=description, **options)


def resolver(method: F) -> F:
    """A field that computes its value. Its docstring is its description."""
    return cast("F", strawberry.field(method, description=docstring_of(method)))


def loaded(graphql_type: Any) -> Callable[[F], F]:
    """A `resolver` that returns a DataLoader's future, which is cheaper than awaiting it."""

    def declare(method: F) -> F:
        field = strawberry.field(
            method, description=docstring_of(method), graphql_type=graphql_type
        )
        return cast("F", field)

    return declare


def subscription(method: F) -> F:
    return cast("F", strawberry.subscription(method, description=docstring_of(method)))


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def publish_enum(
    enum: type[Enum], description: str, values: dict[Any, str], name: str | None = None
) -> None:
    """Serves an enum of the rules as it is, so that no second copy can drift from it."""
    strawberry.enum(enum, name=name, description=description)
    for value in enum.__strawberry_definition__.values:  # type: ignore[attr-defined]
        value.description = values[enum[value.name]]


def docstring_of(method: Callable[..., Any]) -> str:
    return " ".join((method.__doc__ or "").split())
