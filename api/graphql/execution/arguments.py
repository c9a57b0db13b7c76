"""Turns coerced arguments into Strawberry's input objects, by converters that are built once."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING
from typing import Any

from graphql import GraphQLInputObjectType, get_nullable_type, is_leaf_type
from strawberry.types.base import StrawberryMaybe

_DEFINITION = "strawberry-definition"

Converter = Callable[[dict[str, Any]], Any]


class NotCovered(Exception):
    """Lists, `Maybe`, and inputs that hold or build themselves are left to Strawberry."""


def keywords_converter(inputs: Mapping[str, Any], within: tuple[object, ...] = ()) -> Converter:
    """From values by GraphQL name, of a field's arguments or an input's fields, to keywords."""
    parts = {}
    for name, given in inputs.items():
        declared, kind = given.extensions[_DEFINITION], get_nullable_type(given.type)
        if isinstance(declared.type, StrawberryMaybe):
            raise NotCovered
        convert = None if is_leaf_type(kind) else _object_converter(kind, within)
        parts[name] = (declared.python_name, convert)

    def keywords(values: dict[str, Any]) -> dict[str, Any]:
        converted = {}
        for name, value in values.items():
            keyword, convert = parts[name]
            converted[keyword] = convert(value) if convert and value is not None else value
        return converted

    return keywords


def _object_converter(kind: object, within: tuple[object, ...]) -> Converter:
    if not isinstance(kind, GraphQLInputObjectType) or kind in within:
        raise NotCovered
    definition = kind.extensions[_DEFINITION]
    if definition.from_input:
        raise NotCovered
    keywords = keywords_converter(kind.fields, (*within, kind))
    left_out = {
        field.python_name: None
        for field in definition.fields
        if field.default_value is MISSING and field.default_factory is MISSING
    }
    return lambda values: definition.origin(**left_out | keywords(values))
