"""What a capability adds to the schema."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from api.graphql.prices import Prices


@dataclass(frozen=True, kw_only=True)
class SchemaParts:
    # Classes whose fields are added to Query, Mutation and Subscription.
    queries: Sequence[type] = ()
    mutations: Sequence[type] = ()
    subscriptions: Sequence[type] = ()
    prices: Prices = field(default_factory=Prices)
