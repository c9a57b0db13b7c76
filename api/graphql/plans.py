"""A cache of execution plans, by document and operation name."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from graphql import GraphQLSchema, OperationType, execute
from msgspec import json

from api.graphql.execution import EventSource, Executable, executable
from api.graphql.operations import Operation
from api.graphql.paced_executor import BULKY_COST, PacedExecutor
from api.graphql.shared_answers import variables_affecting_answer

PLANNED_FIELDS = 100_000
FIELDS_OF_ANY_PLAN = 250  # for the constants that it may keep


class _Planned(NamedTuple):
    key: str
    execute: Executable
    source: EventSource | None  # of a subscription
    answer_variables: list[str]
    size: int


class Plans:
    def __init__(self, schema: GraphQLSchema) -> None:
        self._schema = schema
        self._kept: LRUCache[Hashable, _Planned] = LRUCache(
            PLANNED_FIELDS, getsizeof=lambda planned: planned.size
        )

    def executable(self, operation: Operation) -> Executable:
        if operation.cost <= BULKY_COST:
            return self._planned(operation).execute
        return partial(
            execute,
            self._schema,
            operation.document,
            operation_name=operation.name,
            executor_class=PacedExecutor,
        )

    def source(self, subscription: Operation) -> EventSource:
        source = self._planned(subscription).source
        assert source is not None
        return source

    def subscription_key(self, operation: Operation) -> Hashable:
        """Equal for two subscriptions that give the same answer to the same event."""
        given, planned = operation.variables, self._planned(operation)
        relevant = {name: given[name] for name in planned.answer_variables if name in given}
        return (planned.key, json.encode(relevant, order="sorted")) if relevant else planned.key

    def _planned(self, operation: Operation) -> _Planned:
        planned = self._kept.get((operation.digest, operation.name))
        if planned is None:
            document = operation.document
            is_subscription = operation.type is OperationType.SUBSCRIPTION
            size = FIELDS_OF_ANY_PLAN + min(operation.cost, BULKY_COST) + document.token_count
            planned = self._kept[operation.digest, operation.name] = _Planned(
                f"{operation.digest} {operation.name!r}",
                executable(self._schema, document, operation.name),
                EventSource(self._schema, document, operation.definition)
                if is_subscription
                else None,
                list(variables_affecting_answer(document, operation.definition)),
                min(size, PLANNED_FIELDS),
            )
        return planned
