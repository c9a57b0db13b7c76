import subprocess
from pathlib import Path

import pytest
from graphql import (
    OverlappingFieldsCanBeMergedRule,
    build_client_schema,
    build_schema,
    find_breaking_changes,
    get_introspection_query,
    get_named_type,
    is_required_argument,
    parse,
    print_ast,
    print_schema,
    validate,
)
from graphql.utilities import get_default_value_ast

from api.graphql.execution import Constant, Value
from api.schema import schema
from releases import RELEASES, ReleaseError
from tests.support.documents import everything
from tests.support.servers import TABLEE

PUBLISHED = Path(__file__).parents[2] / "docs" / "schema.graphql"
REGENERATE = "Run: .venv/bin/tablee schema > docs/schema.graphql"


@pytest.fixture
async def served(anybody):
    query = get_introspection_query(specified_by_url=True, one_of=True)
    return build_client_schema(await anybody.data(query))


@pytest.fixture(params=RELEASES, ids=str)
def released(request):
    try:
        return build_schema(request.param.read("docs/schema.graphql"))
    except ReleaseError as error:
        pytest.skip(str(error))


def breaking_changes(old, new):
    """A client that leaves a value out relies on its default, so that may not change either."""
    was, now = defaults_of(old), defaults_of(new)
    return [change.description for change in find_breaking_changes(old, new)] + [
        f"The default of {name} was {default}, and is {now[name]}."
        for name, default in was.items()
        if now.get(name, default) != default
    ]


def defaults_of(schema):
    return {
        name: print_ast(default) if (default := get_default_value_ast(part)) else "null"
        for name, part in parts_of(schema)
        if hasattr(part, "default_value") and not is_required_argument(part)
    }


def parts_of(schema):
    for name, named in schema.type_map.items():
        if not name.startswith("__"):
            yield name, named
            members = getattr(named, "fields", None) or getattr(named, "values", {})
            for member_name, member in members.items():
                yield f"{name}.{member_name}", member
                for argument_name, argument in getattr(member, "args", {}).items():
                    yield f"{name}.{member_name}({argument_name}:)", argument


def test_the_published_schema_is_the_one_served(served):
    assert PUBLISHED.read_text() == print_schema(served) + "\n", REGENERATE


def test_the_schema_command_prints_the_published_schema():
    printed = subprocess.check_output([TABLEE, "schema"], text=True)

    assert printed == PUBLISHED.read_text(), REGENERATE


def test_no_change_breaks_a_client_of_a_release(released, served):
    assert breaking_changes(released, served) == []


@pytest.mark.parametrize(
    ("before", "after", "complaint"),
    [
        ("myColors: [Color!]!", "colors: [Color!]!", "Game.myColors was removed"),
        ("rivalId: ID!", "rivalId: Int!", "rivalId"),
        ("  PLAY_AGAIN\n", "  AGAIN\n", "PLAY_AGAIN was removed"),
        ("first: Int! = 200", "first: Int! = 100", "Game.events(first:) was 200, and is 100"),
        ("maxPlayers: Int! = 4", "maxPlayers: Int! = 2", "CreateGameInput.maxPlayers was 4"),
        ("turnSeconds: Int\n", "turnSeconds: Int = 60\n", "turnSeconds was null, and is 60"),
    ],
)
def test_a_removal_another_type_or_another_default_counts_as_breaking(before, after, complaint):
    published = PUBLISHED.read_text()

    found = breaking_changes(
        build_schema(published), build_schema(published.replace(before, after))
    )

    assert any(complaint in change for change in found), found


def test_every_type_field_argument_and_enum_value_is_described(served):
    parts = dict(parts_of(served))

    assert {"Game", "Game.id", "Game.state(atVersion:)", "Color.RED"} <= parts.keys()
    assert [name for name, part in parts.items() if not part.description] == []


def test_a_type_whose_answers_are_reused_has_no_field_that_could_differ():
    def fields_below(named):
        for field in getattr(named, "fields", {}).values():
            yield field.extensions["strawberry-definition"]
            yield from fields_below(get_named_type(field.type))

    def class_of(named):
        return getattr(named.extensions.get("strawberry-definition"), "origin", object)

    named_types = schema.type_map.values()
    reused = [named for named in named_types if issubclass(class_of(named), Value | Constant)]

    assert len(reused) >= 4
    for field in (field for named in reused for field in fields_below(named)):
        assert not field.arguments, field.name
        assert not (field.base_resolver and field.base_resolver.info_parameter), field.name


@pytest.mark.parametrize("shared", ["GameEvent", "GameState", "GameRules"])
def test_fields_of_one_name_have_one_type_in_all_games(shared):
    """Or no client could select them for two games in one query."""
    selection = parse(f"fragment All on {shared} {everything(shared)}")

    conflicts = validate(schema, selection, [OverlappingFieldsCanBeMergedRule])

    assert [conflict.message for conflict in conflicts] == []
