"""Coerces the usual variables by closures that are built once. graphql-core does the others, and
reports every error."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from graphql import (
    GraphQLError,
    GraphQLInputObjectType,
    GraphQLNonNull,
    GraphQLSchema,
    OperationDefinitionNode,
    Undefined,
    get_nullable_type,
    get_variable_values,
    is_leaf_type,
)
from graphql.execution.get_variable_signature import get_variable_signature
from graphql.execution.values import VariableValues, VariableValueSource
from graphql.utilities.coerce_input_value import coerce_default_value

from api.graphql.execution.arguments import NotCovered

MAX_ERRORS = 50

Coercer = Callable[[Any], Any]


def variables_coercer(
    schema: GraphQLSchema, operation: OperationDefinitionNode
) -> Callable[[dict[str, Any]], VariableValues | list[GraphQLError]]:
    definitions = operation.variable_definitions or ()
    signatures: list[Any] = [get_variable_signature(schema, each) for each in definitions]
    parts = [(each.name, each, _coercer(each.type, ())) for each in signatures]

    def coerce_variables(given: dict[str, Any]) -> VariableValues | list[GraphQLError]:
        with suppress(Exception):  # such as a variable that is left out
            return VariableValues(
                {name: VariableValueSource(each, given[name]) for name, each, _ in parts},
                {name: coerce(given[name]) for name, _, coerce in parts},
            )
        return get_variable_values(schema, definitions, given, MAX_ERRORS)

    return coerce_variables


def _coercer(declared: Any, within: tuple[object, ...]) -> Coercer:
    kind, is_required = get_nullable_type(declared), isinstance(declared, GraphQLNonNull)
    inner: Coercer = _give_up
    if is_leaf_type(kind):
        inner = kind.coerce_input_value
    elif isinstance(kind, GraphQLInputObjectType) and not (kind.is_one_of or kind in within):
        inner = _object_coercer(kind, (*within, kind))

    def coerce(value: Any) -> Any:
        coerced = None if value is None else inner(value)
        if coerced is Undefined or (coerced is None and is_required):
            raise NotCovered
        return coerced

    return coerce


def _object_coercer(kind: GraphQLInputObjectType, within: tuple[object, ...]) -> Coercer:
    coercers = {name: _coercer(field.type, within) for name, field in kind.fields.items()}
    defaults = {name: coerce_default_value(field) for name, field in kind.fields.items()}
    defaults = {name: default for name, default in defaults.items() if default is not Undefined}
    required = {name for name, each in kind.fields.items() if isinstance(each.type, GraphQLNonNull)}

    def coerce_object(values: dict[str, Any]) -> Any:
        coerced = defaults | {name: coercers[name](value) for name, value in values.items()}
        if not required <= coerced.keys():
            raise NotCovered
        return kind.out_type(coerced)

    return coerce_object


def _give_up(_value: object) -> None:
    raise NotCovered
