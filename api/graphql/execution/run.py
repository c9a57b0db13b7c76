"""One execution: what it still waits for, and what has failed.

A first pass completes all that needs no waiting, and leaves a null for the rest. Those are awaited
together, a level at a time, so that their loads can be batched. Errors spread to their nulls last.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from graphql import ExecutionResult, FieldNode, GraphQLError, located_error
from graphql.execution import VariableValues
from msgspec import Struct

from api.graphql.execution.size import AnswerSize

# The parent's path, the key below it, and its slot. A plain tuple, as one is made for every value.
Place: TypeAlias = tuple[Any, str | int, "Slot"]
Path: TypeAlias = Place | None
Completer: TypeAlias = Callable[[Any, "Run", Path], Any]


class Slot(Struct, frozen=True):
    """A place in the response: a field, or the items of a list."""

    complete: Completer  # is never given None
    is_required: bool
    nodes: list[FieldNode]
    field_name: str  # as `Type.field`

    def null(self) -> Any:
        if self.is_required:
            raise TypeError(f"Cannot return null for non-nullable field {self.field_name}.")
        return None


class Run:
    def __init__(
        self,
        root: object,
        context: object,
        coerce_variables: Callable[[], VariableValues | list[GraphQLError]],
        size: AnswerSize,
    ) -> None:
        self.size = size
        self.root = root
        self.context = context
        self.waiting: list[tuple[Awaitable[Any], dict[Any, Any], Place]] = []
        self.failures: list[tuple[Exception, Place]] = []
        self._coerce_variables = coerce_variables
        self._variables: VariableValues | list[GraphQLError] | None = None

    @property
    def variables(self) -> VariableValues | list[GraphQLError]:
        if self._variables is None:
            self._variables = self._coerce_variables()
        return self._variables

    @property
    def loose_ends(self) -> int:
        return len(self.failures) + len(self.waiting)

    @property
    def has_lost_all(self) -> bool:
        return any(_nulled_by(place) is None for _, place in self.failures)

    async def wait(self) -> None:
        while self.waiting:
            level, self.waiting = self.waiting, []
            values = await _outcomes([awaitable for awaitable, _, _ in level])
            for value, (_, data, place) in zip(values, level, strict=True):
                _, key, slot = place
                try:
                    if isinstance(value, Exception):
                        raise value
                    data[key] = slot.null() if value is None else slot.complete(value, self, place)
                except Exception as error:  # noqa: BLE001 (it goes into the response)
                    self.failures.append((error, place))

    def result(self, data: dict[str, Any]) -> ExecutionResult:
        """With the first error that caused each null."""
        if not self.failures:
            return ExecutionResult(data)
        response: dict[Any, Any] = {"data": data}
        errors, nulled = [], set()
        for error, place in self.failures:
            keys = ("data", *keys_of(_nulled_by(place)))
            if not any(keys[:length] in nulled for length in range(1, len(keys) + 1)):
                nulled.add(keys)
                parent = response
                for key in keys[:-1]:
                    parent = parent[key]
                parent[keys[-1]] = None
                errors.append(located_error(error, place[2].nodes, keys_of(place)))
        return ExecutionResult(response["data"], errors)


def keys_of(path: Path) -> list[str | int]:
    return [*keys_of(path[0]), path[1]] if path else []


def _nulled_by(failed: Path) -> Path:
    while failed and failed[2].is_required:
        failed = failed[0]
    return failed


async def _outcomes(awaitables: list[Awaitable[Any]]) -> list[Any]:
    """Each one's value or exception. Futures are under way already, and need no task."""
    first, others = awaitables[0], list(map(asyncio.ensure_future, awaitables[1:]))
    outcomes = []
    try:
        for awaitable in (first, *others):
            try:
                outcomes.append(await awaitable)
            except Exception as error:  # noqa: BLE001 (it goes into the response)
                outcomes.append(error)
    except asyncio.CancelledError:
        for other in others:
            other.cancel()
        raise
    return outcomes
