"""Turns resolved values into the response. Nothing here waits, and no error leaves."""

from asyncio import Future
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from types import CoroutineType
from typing import Any, TypeAlias

from graphql import GraphQLError, GraphQLLeafType, Undefined
from graphql.pyutils import is_iterable

from api.graphql.execution.run import Completer, Path, Run, Slot
from api.graphql.execution.size import OBJECT_BYTES, VALUE_BYTES

_AWAITABLE = (CoroutineType, Future)


# Its key, its resolver, whether that takes the run and the path and so may wait, and its slot.
Field: TypeAlias = tuple[str, Callable[..., Any], bool, Slot]


def fields_completer(fields: Sequence[Field]) -> Completer:
    size = OBJECT_BYTES + sum(VALUE_BYTES + len(key) for key, *_ in fields)

    def complete_fields(source: Any, run: Run, path: Path) -> dict[str, Any]:
        data: dict[str, Any] = {}
        if not run.size.grow(size):
            return data
        for key, resolve, needs_run, slot in fields:
            here = (path, key, slot)
            try:
                value = resolve(source, run, here) if needs_run else resolve(source)
                if needs_run and isinstance(value, _AWAITABLE):
                    data[key] = None
                    run.waiting.append((value, data, here))
                else:
                    data[key] = slot.null() if value is None else slot.complete(value, run, here)
            except Exception as error:  # noqa: BLE001 (it goes into the response)
                data[key] = None
                run.failures.append((error, here))
        return data

    return complete_fields


def list_completer(slot: Slot) -> Completer:
    complete = slot.complete

    def complete_list(values: Iterable[Any], run: Run, path: Path) -> list[Any]:
        if type(values) is not list and not is_iterable(values):
            raise GraphQLError(
                f"Expected Iterable, but did not find one for field '{slot.field_name}'."
            )
        data: list[Any] = []
        for index, value in enumerate(values):
            here = (path, index, slot)
            try:
                data.append(slot.null() if value is None else complete(value, run, here))
            except Exception as error:  # noqa: BLE001 (it goes into the response)
                data.append(None)
                run.failures.append((error, here))
        run.size.bytes += VALUE_BYTES * len(data)
        return data

    return complete_list


def leaf_completer(leaf: GraphQLLeafType) -> Completer:
    coerce = leaf.coerce_output_value
    names: dict[int, Any] = {}  # by the identity of an enum's member, which lives for ever

    def complete_leaf(value: Any, _run: Run, _path: Path) -> Any:
        coerced = names.get(id(value))
        if coerced is None:
            coerced = coerce(value)
            if coerced is None or coerced is Undefined:
                raise TypeError(f"{leaf} gave no value for {value!r}.")
            if isinstance(value, Enum):
                names[id(value)] = coerced
        return coerced

    def complete_int(value: Any, run: Run, path: Path) -> Any:
        is_plain = type(value) is int and -(2**31) <= value < 2**31
        return value if is_plain else complete_leaf(value, run, path)

    def complete_boolean(value: Any, run: Run, path: Path) -> Any:
        return value if type(value) is bool else complete_leaf(value, run, path)

    def complete_text(value: Any, run: Run, path: Path) -> Any:
        text = value if type(value) is str else complete_leaf(value, run, path)
        run.size.bytes += len(text)
        return text

    if leaf.name in ("String", "ID"):
        return complete_text
    return {"Int": complete_int, "Boolean": complete_boolean}.get(leaf.name, complete_leaf)
