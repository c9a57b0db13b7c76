"""How big an operation is once its fragments are spread, in time linear in its text.

It runs before validation, which costs far more, so it passes over whatever is not valid.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLCompositeType,
    GraphQLField,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    VariableNode,
    get_named_type,
    get_nullable_type,
    is_abstract_type,
    is_composite_type,
    is_list_type,
)

from api.graphql.prices import EACH_RATIONED_AFTER_THE_FIRST, ROOT_FIELD, UNLISTED_LENGTH, prices_of

PAGE_SIZE = "first"


class OperationSize(NamedTuple):
    points: int = 0
    depth: int = 0
    aliases: int = 0
    rationed: int = 0

    @property
    def cost(self) -> int:
        return self.points + max(0, self.rationed - 1) * EACH_RATIONED_AFTER_THE_FIRST


class CostEstimator:
    """Prices one operation with one set of variables."""

    def __init__(
        self,
        schema: GraphQLSchema,
        document: DocumentNode,
        operation: OperationDefinitionNode,
        variables: Mapping[str, Any],
    ) -> None:
        self._schema = schema
        self._prices = prices_of(schema)
        self._operation = operation
        self._root = schema.get_root_type(operation.operation)
        self._fragments = {
            definition.name.value: definition
            for definition in document.definitions
            if isinstance(definition, FragmentDefinitionNode)
        }
        self._fragment_sizes: dict[str, OperationSize] = {}
        self._variables = {
            definition.variable.name.value: float(definition.default_value.value)
            for definition in operation.variable_definitions or ()
            if isinstance(definition.default_value, IntValueNode)
        } | dict(variables)
        self.page_variables: set[str] = set()  # those on which the cost turned out to depend

    def estimate(self) -> OperationSize:
        return self._selections(self._operation.selection_set, self._root)

    def _selections(
        self, node: SelectionSetNode, parent: GraphQLCompositeType | None
    ) -> OperationSize:
        sizes = []
        points = 0
        points_by_type: Counter[str] = Counter()
        for selection in node.selections:
            if isinstance(selection, FieldNode):
                size = self._field(selection, parent)
                points += size.points
            else:
                assert isinstance(selection, FragmentSpreadNode | InlineFragmentNode)
                condition, size = self._fragment(selection, parent)
                if condition is None or is_abstract_type(condition):
                    points += size.points
                else:
                    points_by_type[condition.name] += size.points
            sizes.append(size)
        return OperationSize(
            points + max(points_by_type.values(), default=0),  # a value has only one type
            max((size.depth for size in sizes), default=0),
            sum(size.aliases for size in sizes),
            sum(size.rationed for size in sizes),
        )

    def _fragment(
        self, node: FragmentSpreadNode | InlineFragmentNode, parent: GraphQLCompositeType | None
    ) -> tuple[GraphQLCompositeType | None, OperationSize]:
        if isinstance(node, InlineFragmentNode):
            on = self._composite(node.type_condition.name.value) if node.type_condition else parent
            return on, self._selections(node.selection_set, on)
        name = node.name.value
        if name not in self._fragments:
            return None, OperationSize()
        fragment = self._fragments[name]
        on = self._composite(fragment.type_condition.name.value)
        if name not in self._fragment_sizes:
            self._fragment_sizes[name] = OperationSize()  # ends a cycle
            self._fragment_sizes[name] = self._selections(fragment.selection_set, on)
        return on, self._fragment_sizes[name]

    def _field(self, node: FieldNode, parent: GraphQLCompositeType | None) -> OperationSize:
        field = parent and self._schema.get_field(parent, node.name.value)
        inner = OperationSize()
        if node.selection_set:
            named = self._composite(get_named_type(field.type).name) if field else None
            inner = self._selections(node.selection_set, named)
        points, rationed = 1 + inner.points, inner.rationed
        if parent and field:
            key = f"{parent.name}.{node.name.value}"
            points *= self._length(key, node, field)
            points += self._prices.surcharges.get(key, 0) + ROOT_FIELD * (parent is self._root)
            for argument in node.arguments or ():
                points += self._prices.surcharges.get(f"{key}({argument.name.value}:)", 0)
            rationed += key in self._prices.rationed
        return OperationSize(points, inner.depth + 1, inner.aliases + bool(node.alias), rationed)

    def _length(self, key: str, node: FieldNode, field: GraphQLField) -> int:
        if PAGE_SIZE in field.args:
            asked = self._page_size(node, field.args[PAGE_SIZE].default_value)
            if not isinstance(asked, int | float):
                return self._prices.lengths.get(key, UNLISTED_LENGTH)
            return int(max(1, min(asked, self._prices.lengths.get(key, 2**31))))
        if key.endswith("Connection.edges"):
            return 1  # the field that gave the connection has counted them
        if is_list_type(get_nullable_type(field.type)):
            return self._prices.lengths.get(key, UNLISTED_LENGTH)
        return 1

    def _page_size(self, node: FieldNode, default: object) -> object:
        for argument in node.arguments or ():
            if argument.name.value == PAGE_SIZE:
                match argument.value:
                    case IntValueNode(value=digits):
                        return float(digits)  # `int` refuses thousands of digits
                    case VariableNode(name=name):
                        self.page_variables.add(name.value)
                        return self._variables.get(name.value, default)
        return default

    def _composite(self, name: str) -> GraphQLCompositeType | None:
        named = self._schema.get_type(name)
        return named if is_composite_type(named) else None
