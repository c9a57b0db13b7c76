"""On generated documents, our executor must answer as graphql-core does."""

import asyncio
import gc
import random
from enum import Enum
from functools import cache
from inspect import isawaitable
from typing import Annotated

import graphql
import pytest
import strawberry
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from api.graphql.execution import Constant, Value, executable


class Luck:
    """Decides, from a node's place alone, whether a field gives its value, null or an error."""

    def __init__(self, seed, trouble):
        self.seed = seed
        self.trouble = trouble
        self.mutations = []

    def or_trouble(self, place, value):
        drawn = random.Random(f"{self.seed}/{place}").random()
        if drawn < self.trouble:
            raise ValueError(f"failed at {place}")
        return None if drawn < 2 * self.trouble else value

    def node(self, place):
        kind = random.Random(f"{self.seed}/{place}/kind").choice([Branch, Leaf])
        return kind(luck=self, place=place, plain=place)

    def nodes(self, place):
        drawn = random.Random(f"{self.seed}/{place}/items")
        return [
            None if drawn.random() < self.trouble else self.node(f"{place}[{index}]")
            for index in range(drawn.randrange(4))
        ]


@strawberry.enum
class Shade(Enum):
    DARK = 1
    LIGHT = 2


@strawberry.input
class Margin:
    low_end: int | None
    shade: Shade = Shade.DARK


@strawberry.input
class Scale:
    times: int = 2
    outer_margin: Margin | None = None


@strawberry.input
class Tuning:
    steps: list[Scale] | None = None
    pitch: strawberry.Maybe[int | None]


@strawberry.type
class Coin(Constant):
    face: int
    shades: list[Shade]

    @classmethod
    @cache
    def of(cls, face):
        return cls(face=face, shades=[Shade.DARK] * face)

    @strawberry.field
    def edge(self) -> int:
        return 1 // self.face


@strawberry.type
class Purse(Value):
    count: strawberry.Private[int]

    @strawberry.field
    def coin(self) -> Coin | None:
        return Coin.of(self.count)

    @strawberry.field
    async def worth(self) -> int:
        return self.count


@strawberry.interface
class Node:
    luck: strawberry.Private[Luck]
    place: strawberry.Private[str]
    plain: str

    def give(self, name, value):
        return self.luck.or_trouble(f"{self.place}.{name}", value)

    @strawberry.field
    def number(self) -> int:
        return self.give("number", self.give("overflow", 7) or 2**31)

    @strawberry.field
    def shades(self) -> list[list[Shade] | None] | None:
        return self.give("shades", [[Shade.DARK], None, [Shade.LIGHT, Shade.DARK]])

    @strawberry.field
    def scaled(self, info: strawberry.Info, by: int = 3, scale: Scale | None = None) -> str | None:
        return self.give("scaled", f"{by} {scale} {info.path.as_list()}")

    @strawberry.field
    def tuned(self, tuning: Tuning | None = None) -> str | None:
        return self.give("tuned", f"{tuning and (tuning.steps, tuning.pitch)}")

    @strawberry.field
    def coins(self) -> list[Coin | None]:
        return [Coin.of((len(self.place) + step) % 5) for step in range(3)]

    @strawberry.field
    def purse(self) -> Purse:
        return Purse(count=len(self.place) % 3)

    @strawberry.field(graphql_type=str)
    def loaded(self, info: strawberry.Info):
        def settle():
            try:
                future.set_result(self.give("loaded", info.field_name))
            except ValueError as error:
                future.set_exception(error)

        future = asyncio.get_running_loop().create_future()
        future.get_loop().call_soon(lambda: future.done() or settle())
        return future

    @strawberry.field
    async def later(self) -> float:
        await asyncio.sleep(0)
        return self.give("later", 0.5)

    @strawberry.field
    def child(self) -> "Node":
        return self.give("child", self.luck.node(f"{self.place}.child"))

    @strawberry.field
    async def maybe(self) -> "Either | None":
        return self.give("maybe", self.luck.node(f"{self.place}.maybe"))

    @strawberry.field
    def strict(self) -> "list[Node] | None":
        return self.give("strict", self.luck.nodes(f"{self.place}.strict"))

    @strawberry.field
    async def loose(self) -> "list[Either | None]":
        return self.give("loose", self.luck.nodes(f"{self.place}.loose"))


@strawberry.type
class Branch(Node):
    @strawberry.field
    def twigs(self) -> bool | None:
        return self.give("twigs", False)


@strawberry.type
class Leaf(Node):
    @strawberry.field
    def shade(self) -> Shade:
        return self.give("shade", Shade.LIGHT)


Either = Annotated[Branch | Leaf, strawberry.union("Either")]


@strawberry.type
class Query:
    @strawberry.field
    def tree(self, info: strawberry.Info) -> Node | None:
        return info.context.node("tree")

    @strawberry.field
    def trunk(self, info: strawberry.Info) -> Node:
        return info.context.node("trunk")


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def plant(self, info: strawberry.Info, by: int = 1) -> Node | None:
        info.context.mutations.append(("began", by))
        await asyncio.sleep(0)
        info.context.mutations.append(("ended", by))
        return info.context.or_trouble(f"plant {by}", info.context.node(f"plant {by}"))


SCHEMA = strawberry.Schema(Query, Mutation, types=[Branch, Leaf])._schema
RULES = [rule for rule in graphql.specified_rules if "Unused" not in rule.__name__]
SCALES = [
    f"(scale: {scale})"
    for scale in ["null", "{}", "{times: $by}", "{outerMargin: {}}", "{outerMargin: {lowEnd: $by}}"]
]
TUNINGS = [f"(tuning: {tuning})" for tuning in ["{}", "{pitch: null}", "{steps: [{}], pitch: 1}"]]


class Writer:
    """Writes valid documents, with aliases, repeats, fragments, arguments and directives."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.fragments = []

    def document(self):
        kind = self.random.choice(["query", "mutation"])
        body = self.selection(SCHEMA.query_type if kind == "query" else SCHEMA.mutation_type, 4)
        return (
            f"{kind} Chosen($by: Int = 5, $yes: Boolean = true) {body} {' '.join(self.fragments)}"
        )

    def selection(self, parent, depth):
        parts = [self.part(parent, depth) for _ in range(self.random.randint(1, 4))]
        return f"{{ {' '.join(parts)} }}"

    def part(self, parent, depth):
        directive = self.random.choices(
            ["", "@skip(if: true)", "@include(if: true)", "@include(if: $yes)"], [300, 15, 15, 1]
        )[0]
        if graphql.is_abstract_type(parent) and depth and self.random.random() < 0.4:
            return self.fragment(parent, depth, directive)
        if graphql.is_union_type(parent):
            return self.fragment(parent, depth, directive) if depth else "__typename"
        name, field = self.random.choice(list(parent.fields.items()))
        inner = graphql.get_named_type(field.type)
        if not depth and not graphql.is_leaf_type(inner):
            return "__typename"
        arguments = ["", "(by: 4)", "(by: $by)"][: 3 if "by" in field.args else 1]
        arguments += SCALES * ("scale" in field.args) + TUNINGS * ("tuning" in field.args)
        chosen = self.random.randrange(len(arguments))
        alias = f"{name}{chosen}:" if chosen else self.random.choice(["", "", f"{name}Again:"])
        below = "" if graphql.is_leaf_type(inner) else self.selection(inner, depth - 1)
        return f"{alias} {name}{arguments[chosen]} {directive} {below}"

    def fragment(self, parent, depth, directive):
        on = self.random.choice([*SCHEMA.get_possible_types(parent), SCHEMA.type_map["Node"]])
        body = self.selection(on, depth - 1)
        if self.random.random() < 0.5:
            return f"... on {on} {directive} {body}"
        self.fragments.append(f"fragment F{len(self.fragments)} on {on} {body}")
        return f"...F{len(self.fragments) - 1} {directive}"


async def settled(result):
    return await result if isawaitable(result) else result


def by_null(result):
    """Errors by the null that they caused. Of several under one null, any may be reported."""
    grouped = {}
    for error in result.errors or ():
        value, place = result.data, ()
        for key in error.path or ():
            if value is None:
                break
            value, place = value[key], (*place, key)
        assert value is None, error
        grouped.setdefault(place, []).append(error.formatted)
    return grouped


def cases():
    for seed in range(100):
        text = Writer(seed).document()
        document = graphql.parse(text)
        assert not graphql.validate(SCHEMA, document, RULES), text
        # One plan serves several executions, whose variables and runtime types differ.
        run = executable(SCHEMA, document, None)
        for variables in [None, {"by": 2, "yes": False}, {"by": None}, {"by": "x"}]:
            yield text, document, run, variables


# After a failure, graphql-core drops the coroutines that it had made.
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("trouble", [0, 0.01, 0.1])
async def test_data_errors_and_the_order_of_mutations_are_the_same(trouble):
    exact_errors = 0
    for seed, (text, document, run, variables) in enumerate(cases()):
        ours, theirs = Luck(seed, trouble), Luck(seed, trouble)
        actual = await settled(run(None, ours, variables))
        actual.data = json.decode(json.encode(actual.data))  # what was reused is encoded already
        expected = await settled(graphql.execute(SCHEMA, document, None, theirs, variables))

        assert repr(actual.data) == repr(expected.data), text
        assert ours.mutations == theirs.mutations, text
        assert by_null(actual).keys() == by_null(expected).keys(), text
        for place, errors in by_null(expected).items():
            if errors[0].get("path") in (None, list(place)):
                assert errors[0] in by_null(actual)[place], text
                exact_errors += 1
    assert exact_errors > 100
    gc.collect()


@pytest.mark.filterwarnings("error")
async def test_what_has_begun_beside_a_failure_is_not_left_hanging():
    document = graphql.parse("{ tree { later child { later } number } }")

    class Unlucky(Luck):
        def or_trouble(self, place, value):
            self.mutations.append(place)
            return 1 / 0 if place == "tree.number" else value

    luck = Unlucky(0, 0)
    result = await executable(SCHEMA, document, None)(None, luck, None)

    assert result.data == {"tree": None}
    assert {"tree.later", "tree.child.later"} <= set(luck.mutations)


async def test_an_error_that_spreads_keeps_its_message_place_and_cause():
    document = graphql.parse("{ tree { plain child { later } } }")

    class Unlucky(Luck):
        def or_trouble(self, place, value):
            return 1 / 0 if place.endswith("later") else value

    actual = await executable(SCHEMA, document, None)(None, Unlucky(0, 0), None)
    expected = await graphql.execute(SCHEMA, document, None, Unlucky(0, 0))

    assert actual.formatted == expected.formatted
    assert actual.errors[0].path == ["tree", "child", "later"]
    assert isinstance(actual.errors[0].original_error, ZeroDivisionError)


def test_introspection_is_answered_too():
    document = graphql.parse(graphql.get_introspection_query())

    actual = executable(SCHEMA, document, None)(None, None, None)

    assert actual.data == graphql.execute(SCHEMA, document).data


async def test_a_cancelled_execution_cancels_all_that_it_waits_for():
    document = graphql.parse("{ a: tree { later } b: tree { later } c: tree { later } }")
    before = asyncio.all_tasks()
    execution = asyncio.create_task(executable(SCHEMA, document, None)(None, Luck(0, 0), None))
    await asyncio.sleep(0)
    begun = asyncio.all_tasks() - before

    execution.cancel()
    await asyncio.wait(begun)

    assert len(begun) == 3
    assert all(task.cancelled() for task in begun)


ODD_VALUES = st.sampled_from([None, 1, 1.0, 1.5, 2**31, True, "1", "DARK", "dark", [], [1], {}])
INPUT_NAMES = st.sampled_from(["times", "outerMargin", "lowEnd", "shade", "steps", "pitch", "x"])
INPUTS = st.recursive(ODD_VALUES, lambda inner: st.dictionaries(INPUT_NAMES, inner, max_size=2))
MARGINS = st.fixed_dictionaries({}, optional={"lowEnd": ODD_VALUES, "shade": ODD_VALUES})
LIKELY_SCALES = st.fixed_dictionaries({}, optional={"times": ODD_VALUES, "outerMargin": MARGINS})


@pytest.mark.parametrize(
    ("declared", "field"),
    [
        ("Scale", "scaled(scale: $it)"),
        ("Scale!", "scaled(scale: $it)"),
        ("Scale = {times: 9}", "scaled(scale: $it)"),
        ("Margin!", "scaled(scale: {outerMargin: $it})"),
        ("Tuning", "tuned(tuning: $it)"),
        ("Int!", "scaled(by: $it)"),
    ],
)
@given(st.fixed_dictionaries({}, optional={"it": INPUTS | LIKELY_SCALES | MARGINS}))
def test_any_variable_gets_the_same_answer_or_the_same_error(declared, field, variables):
    document = graphql.parse(f"query ($it: {declared}) {{ trunk {{ {field} }} }}")

    actual = executable(SCHEMA, document, None)(None, Luck(0, 0), variables)

    expected = graphql.execute(SCHEMA, document, None, Luck(0, 0), variables)
    assert actual.formatted == expected.formatted
