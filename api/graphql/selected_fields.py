"""Which fields of the schema an operation selects."""

from graphql import (
    FieldNode,
    GraphQLSchema,
    TypeInfo,
    TypeInfoVisitor,
    Visitor,
    separate_operations,
    visit,
)

from api.graphql.operations import Operation


def selected_fields(schema: GraphQLSchema, operation: Operation) -> frozenset[str]:
    """Each as `Type.field`, through fragments. Directives are ignored."""
    types, found = TypeInfo(schema), set()

    class Collector(Visitor):
        def enter_field(self, node: FieldNode, *_: object) -> None:
            found.add(f"{types.get_parent_type()}.{node.name.value}")

    name = operation.definition.name
    document = separate_operations(operation.document)[name.value if name else ""]
    visit(document, TypeInfoVisitor(types, Collector()))
    return frozenset(found)
