"""Opens a subscription's stream of events.

graphql-core builds an executor for that, which takes longer, and leaves a cycle to be collected.
"""

from collections.abc import AsyncGenerator
from inspect import isawaitable
from typing import Any

from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    located_error,
)

from api.graphql.execution.resolving import Resolution, Source
from api.graphql.execution.run import Run
from api.graphql.execution.size import AnswerSize
from api.graphql.execution.variables import variables_coercer


class EventSource:
    def __init__(
        self, schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode
    ) -> None:
        source = Source.of(schema, document, operation)
        # Validation allows one field here, and no directive that could leave it out.
        ((self._key, details),) = source.root_fields().grouped_field_set.items()
        self._nodes = [detail.node for detail in details]
        self._subscribe = Resolution(source, source.root_type, self._nodes).subscriber()
        self._coerce = variables_coercer(schema, operation)

    async def open(
        self, context: object, given: dict[str, Any]
    ) -> AsyncGenerator[Any, None] | list[GraphQLError]:
        run = Run(None, context, lambda: self._coerce(given), AnswerSize())
        if isinstance(run.variables, list):
            return run.variables
        try:
            events = self._subscribe(None, run, (None, self._key))
            return await events if isawaitable(events) else events  # type: ignore[no-any-return]
        except Exception as error:  # noqa: BLE001 (it goes into the response)
            return [located_error(error, self._nodes, [self._key])]
