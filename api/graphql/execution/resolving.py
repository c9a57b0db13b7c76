"""How a field's resolver is called. Most need little or none of Strawberry's machinery."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Self

import graphql
import strawberry
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLField,
    GraphQLObjectType,
    GraphQLResolveInfo,
    GraphQLSchema,
    OperationDefinitionNode,
    get_argument_values,
)
from graphql.execution import VariableValues
from graphql.execution.collect_fields import CollectedFields, FragmentDetails, collect_fields
from graphql.pyutils import is_awaitable
from strawberry.types.field import StrawberryField

from api.graphql.execution.arguments import NotCovered, keywords_converter
from api.graphql.execution.run import Path, Run

NO_VARIABLES = VariableValues({}, {})


class Source(NamedTuple):
    """The operation that a field is part of."""

    schema: GraphQLSchema
    fragments: dict[str, FragmentDefinitionNode]
    operation: OperationDefinitionNode

    @classmethod
    def of(
        cls, schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode
    ) -> Self:
        fragments = {
            node.name.value: node
            for node in document.definitions
            if isinstance(node, FragmentDefinitionNode)
        }
        return cls(schema, fragments, operation)

    @property
    def root_type(self) -> GraphQLObjectType:
        root = self.schema.get_root_type(self.operation.operation)
        assert root is not None
        return root

    def fragment_details(self) -> dict[str, FragmentDetails]:
        return {name: FragmentDetails(node, None) for name, node in self.fragments.items()}

    def root_fields(self) -> CollectedFields:
        fragments = self.fragment_details()
        return collect_fields(self.schema, fragments, NO_VARIABLES, self.root_type, self.operation)


class Resolution:
    def __init__(self, source: Source, parent: GraphQLObjectType, nodes: list[FieldNode]) -> None:
        self.parent = parent
        self.nodes = nodes
        self.name = nodes[0].name.value
        definition = source.schema.get_field(parent, self.name)
        assert definition is not None
        self.definition: GraphQLField = definition
        self._source = source

    def resolver(self) -> tuple[Callable[..., Any], bool]:
        """And whether it takes the run and the path after the source, and so may wait."""
        if self.name == "__typename":
            type_name = self.parent.name
            return (lambda _source: type_name), False
        field = self.field
        if field.is_subscription:
            return (lambda event: event), False
        if field.is_basic_field:
            return attrgetter(field.python_name), False
        return self._call_of(field)

    def subscriber(self) -> Callable[..., Any]:
        """What opens a subscription's stream. It takes the source, the run and the path."""
        subscribe, needs_run = self._call_of(self.field)
        return subscribe if needs_run else lambda source, _run, _path: subscribe(source)

    def _call_of(self, field: StrawberryField) -> tuple[Callable[..., Any], bool]:
        if not _begins_with_source_and_info(field):
            return self._through_strawberry, True
        assert field.base_resolver is not None
        function: Any = field.base_resolver.wrapped_func
        if self.nodes[0].arguments:
            return self._with_arguments(function, bool(field.base_resolver.info_parameter)), True
        if field.base_resolver.info_parameter:
            return (lambda source, run, path: function(source, _Info(self, run, path))), True
        if field.is_async:
            return (lambda source, _run, _path: function(source)), True
        return function, False

    @property
    def field(self) -> StrawberryField:
        field: StrawberryField = self.definition.extensions["strawberry-definition"]
        return field

    def info(self, run: Run, path: Path) -> "GraphQLResolveInfo[object]":
        schema, fragments, operation = self._source
        assert isinstance(run.variables, VariableValues)
        return GraphQLResolveInfo(
            self.name,
            self.nodes,
            self.definition.type,
            self.parent,
            _linked(path),
            schema,
            fragments,
            run.root,
            operation,
            run.variables,
            run.context,
            is_awaitable,
            None,
            None,  # type: ignore[arg-type]
        )

    def _with_arguments(self, function: Any, takes_info: bool) -> Callable[..., Any]:
        try:
            keywords = keywords_converter(self.definition.args)
        except NotCovered:
            return self._through_strawberry

        def resolve(source: Any, run: Run, path: Path) -> Any:
            assert isinstance(run.variables, VariableValues)
            given = keywords(get_argument_values(self.definition, self.nodes[0], run.variables))
            if takes_info:
                return function(source, _Info(self, run, path), **given)
            return function(source, **given)

        return resolve

    def _through_strawberry(self, source: Any, run: Run, path: Path) -> Any:
        info = self.info(run, path)
        arguments = get_argument_values(self.definition, self.nodes[0], info.variable_values)
        resolve = self.definition.subscribe or self.definition.resolve
        assert resolve is not None
        return resolve(source, info, **arguments)


class _Info(strawberry.Info):
    """Nearly every resolver wants only the context, so the rest is made when it is asked for."""

    def __init__(self, resolution: Resolution, run: Run, path: Path) -> None:
        self._resolution = resolution
        self._run = run
        self._path = path

    @property
    def context(self) -> Any:
        return self._run.context

    @cached_property
    def _raw_info(self) -> "GraphQLResolveInfo[object]":  # type: ignore[override]
        return self._resolution.info(self._run, self._path)

    @cached_property
    def _field(self) -> StrawberryField:  # type: ignore[override]
        return self._resolution.field


def _begins_with_source_and_info(field: StrawberryField) -> bool:
    """Its first parameters are the source and perhaps `info`, and the rest are its arguments."""
    resolver = field.base_resolver
    if resolver is None or field.extensions or not callable(resolver.wrapped_func):
        return False
    expected = [resolver.self_parameter or resolver.root_parameter]
    expected += filter(None, [resolver.info_parameter])
    parameters = list(resolver.signature.parameters.values())
    return parameters[: len(expected)] == expected and len(parameters) == len(expected) + len(
        field.arguments
    )


def _linked(path: Path) -> Any:
    return path and graphql.pyutils.Path(_linked(path[0]), path[1], None)
