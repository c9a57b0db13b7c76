"""Builds the closures for one operation, each part when it is first needed."""

from collections.abc import Awaitable
from typing import Any

import graphql
from graphql import (
    DocumentNode,
    ExecutionResult,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLSchema,
    OperationDefinitionNode,
    OperationType,
)
from graphql.execution.collect_fields import (
    CollectedFields,
    FieldDetails,
    collect_subfields,
)

from api.graphql.execution.completion import Field, fields_completer, leaf_completer, list_completer
from api.graphql.execution.resolving import NO_VARIABLES, Resolution, Source
from api.graphql.execution.reuse import CacheBudget, Constant, ConstantCache, Value, value_completer
from api.graphql.execution.run import Completer, Path, Run, Slot
from api.graphql.execution.size import AnswerSize
from api.graphql.execution.variables import variables_coercer

KEPT_FIELDS = 4_000  # of constants, by each plan
KEPT_BYTES = 256 * 1024  # of constants and values, which a long alias makes large


class Plan:
    def __init__(
        self, schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode
    ) -> None:
        self.source = Source.of(schema, document, operation)
        self.room = CacheBudget(KEPT_FIELDS, KEPT_BYTES)
        self._fragments = self.source.fragment_details()
        self._kind = operation.operation
        self._coerce = variables_coercer(schema, operation)
        fields = self._fields(self.source.root_type, self.source.root_fields())
        self._complete_all = fields_completer(fields)
        self._complete_each = [fields_completer([field]) for field in fields]

    def execute(
        self,
        root: object,
        context: object,
        given: dict[str, Any] | None,
        size: AnswerSize | None = None,
    ) -> ExecutionResult | Awaitable[ExecutionResult]:
        run = Run(root, context, lambda: self._coerce(given or {}), size or AnswerSize())
        # A subscription's variables were checked as it began, and its events seldom need them.
        if self._kind is not OperationType.SUBSCRIPTION and isinstance(run.variables, list):
            return ExecutionResult(None, run.variables)
        if self._kind is OperationType.MUTATION:
            return self._in_turn(run)
        data = self._complete_all(root, run, None)
        return _finished(data, run) if run.waiting else run.result(data)

    def subfields(self, parent: GraphQLObjectType, details: list[FieldDetails]) -> list[Field]:
        schema, _, operation = self.source
        return self._fields(
            parent,
            collect_subfields(schema, self._fragments, NO_VARIABLES, operation, parent, details),
        )

    async def _in_turn(self, run: Run) -> ExecutionResult:
        data: dict[str, Any] = {}
        for complete in self._complete_each:
            one = complete(run.root, run, None)
            await run.wait()
            data |= one
            if run.failures and run.has_lost_all:
                break
        return run.result(data)

    def _fields(self, parent: GraphQLObjectType, collected: CollectedFields) -> list[Field]:
        return [
            _FieldPlan(self, parent, details).as_field(key)
            for key, details in collected.grouped_field_set.items()
        ]


class _FieldPlan:
    def __init__(self, plan: Plan, parent: GraphQLObjectType, details: list[FieldDetails]) -> None:
        self._plan = plan
        self._details = details
        self._resolution = Resolution(plan.source, parent, [detail.node for detail in details])
        self._constants = None
        named = graphql.get_named_type(self._resolution.definition.type)
        if isinstance(named, GraphQLObjectType) and issubclass(_class_of(named), Constant):
            self._constants = ConstantCache(self._object_completer(named), plan.room)

    def as_field(self, key: str) -> Field:
        resolve, needs_run = self._resolution.resolver()
        return (key, resolve, needs_run, self._slot(self._resolution.definition.type))

    def _slot(self, output: Any) -> Slot:
        is_required = isinstance(output, GraphQLNonNull)
        complete = self._completer(output.of_type if is_required else output)
        field = self._resolution
        return Slot(complete, is_required, field.nodes, f"{field.parent}.{field.name}")

    def _completer(self, output: Any) -> Completer:
        if isinstance(output, GraphQLList):
            complete_list = list_completer(self._slot(output.of_type))
            holds_objects = graphql.is_object_type(graphql.get_nullable_type(output.of_type))
            kept = self._constants if holds_objects else None
            return kept.list_completer(complete_list) if kept else complete_list
        if graphql.is_leaf_type(output):
            return leaf_completer(output)
        if self._constants:
            return self._constants.complete
        # In Strawberry, an object's class decides its GraphQL type.
        by_class: dict[type, Completer] = {}

        def complete_object(value: Any, run: Run, path: Path) -> Any:
            complete = by_class.get(type(value))
            if complete is None:
                actual = self._type_of(value, output, run, path)
                complete = by_class[type(value)] = self._object_completer(actual)
            return complete(value, run, path)

        return complete_object

    def _object_completer(self, actual: GraphQLObjectType) -> Completer:
        complete = fields_completer(self._plan.subfields(actual, self._details))
        is_value = issubclass(_class_of(actual), Value)
        return value_completer(complete, self._plan.room) if is_value else complete

    def _type_of(self, value: Any, declared: Any, run: Run, path: Path) -> GraphQLObjectType:
        if isinstance(declared, GraphQLObjectType):
            return declared
        name = declared.resolve_type(value, self._resolution.info(run, path), declared)
        return graphql.assert_object_type(self._plan.source.schema.get_type(name))


def _class_of(output: GraphQLObjectType) -> type:
    origin: type = output.extensions["strawberry-definition"].origin
    return origin


async def _finished(data: dict[str, Any], run: Run) -> ExecutionResult:
    await run.wait()
    return run.result(data)
