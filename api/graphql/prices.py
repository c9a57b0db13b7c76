"""What fields cost. A point is about the work of putting one value in a response."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Self

from graphql import GraphQLSchema

ROOT_FIELD = 50  # goes to Postgres
UNLISTED_LENGTH = 100
EACH_RATIONED_AFTER_THE_FIRST = 70_000


@dataclass(frozen=True, kw_only=True)
class Prices:
    """Each key names a field, as `Type.field`."""

    # The work beyond the value itself. `Type.field(argument:)` applies only when that is given.
    surcharges: Mapping[str, int] = field(default_factory=dict)
    # The usual length of each list. For a field with `first`, the largest page that it gives.
    lengths: Mapping[str, int] = field(default_factory=dict)
    # Fields that no client needs twice in one operation, and that are slow: they hash a password,
    # make an account or read a file.
    rationed: Set[str] = frozenset()

    @classmethod
    def merged(cls, *parts: "Prices") -> Self:
        return cls(
            surcharges={key: cost for part in parts for key, cost in part.surcharges.items()},
            lengths={key: length for part in parts for key, length in part.lengths.items()},
            rationed={key for part in parts for key in part.rationed},
        )


# Means over a whole schema, since clients read these only in bulk.
_INTROSPECTION = Prices(
    lengths={
        "__Schema.types": 180,
        "__Schema.directives": 10,
        "__Type.fields": 4,
        "__Type.enumValues": 2,
        "__Type.inputFields": 1,
        "__Type.interfaces": 1,
        "__Type.possibleTypes": 1,
        "__Field.args": 1,
        "__Directive.args": 1,
        "__Directive.locations": 4,
    }
)


def set_prices(schema: GraphQLSchema, prices: Prices) -> None:
    schema.extensions["prices"] = Prices.merged(_INTROSPECTION, prices)


def prices_of(schema: GraphQLSchema) -> Prices:
    prices: Prices = schema.extensions.get("prices", _INTROSPECTION)
    return prices
