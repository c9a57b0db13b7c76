"""Executes a validated operation through closures that are built once for it. Knows no game.

graphql-core works out what a field is each time that it meets it. Here that is done once, with the
same answers. What is not covered is left to graphql-core.
"""

from collections.abc import Awaitable
from functools import partial
from typing import Any, Protocol

from graphql import (
    DirectiveNode,
    DocumentNode,
    ExecutionResult,
    FieldNode,
    GraphQLSchema,
    VariableNode,
    Visitor,
    execute,
    get_operation_ast,
    visit,
)

from api.graphql.execution.plan import Plan
from api.graphql.execution.reuse import Constant, Value
from api.graphql.execution.size import AnswerSize, SizedExecutor
from api.graphql.execution.sources import EventSource

__all__ = [
    "AnswerSize",
    "Constant",
    "EventSource",
    "Executable",
    "SizedExecutor",
    "Value",
    "executable",
]


class Executable(Protocol):
    def __call__(
        self,
        root: object,
        context: object,
        variables: dict[str, Any] | None,
        /,
        *,
        size: AnswerSize | None = None,
    ) -> ExecutionResult | Awaitable[ExecutionResult]: ...


def executable(
    schema: GraphQLSchema, document: DocumentNode, operation_name: str | None
) -> Executable:
    survey = _Survey()
    visit(document, survey)
    operation = get_operation_ast(document, operation_name)
    if operation and survey.is_covered:
        return Plan(schema, document, operation).execute
    return partial(
        execute, schema, document, operation_name=operation_name, executor_class=SizedExecutor
    )


class _Survey(Visitor):
    """Introspection is rare, and a directive with a variable changes which fields there are."""

    is_covered = True

    def enter_field(self, node: FieldNode, *_: object) -> None:
        if node.name.value in ("__schema", "__type"):
            self.is_covered = False

    def enter_directive(self, node: DirectiveNode, *_: object) -> None:
        if any(isinstance(argument.value, VariableNode) for argument in node.arguments or ()):
            self.is_covered = False
