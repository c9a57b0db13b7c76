"""Lets subscribers who would get the same answer share one execution."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from time import monotonic

from graphql import (
    SKIP,
    ArgumentNode,
    DocumentNode,
    OperationDefinitionNode,
    VariableNode,
    Visitor,
    visit,
)
from msgspec import Struct

MAX_ANSWERS = 256  # subscribers ask for the same one within moments
MAX_BYTES = 8 * 1024 * 1024
FRESH_SECONDS = 1.0  # an answer holds names, which may change while the game does not


class Answer(Struct, frozen=True):
    text: bytes
    only_for: Hashable | None = None  # the event's identity, if the text depends on all of it


class _Entry:
    __slots__ = ("answer", "began", "made")

    def __init__(self) -> None:
        self.began = monotonic()
        self.answer: Answer | None = None
        self.made: asyncio.Event | None = None  # only once a second subscriber has to wait


class SharedAnswers:
    """The first subscriber executes while the others wait. If it fails, the next one does."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._bytes = 0
        self._cleared_at = monotonic()

    def __contains__(self, key: Hashable) -> bool:
        return self._fresh(key) is not None

    async def get(self, key: Hashable, make: Callable[[], Awaitable[Answer]]) -> Answer:
        while entry := self._fresh(key):
            if entry.answer is None:
                entry.made = entry.made or asyncio.Event()
                await entry.made.wait()
            if entry.answer is not None:
                return entry.answer
        entry = self._add(key)
        try:
            entry.answer = await make()
            self._bytes += len(entry.answer.text)
            if self._bytes > MAX_BYTES:
                self._clear()
            return entry.answer
        finally:
            if entry.answer is None and self._entries.get(key) is entry:
                del self._entries[key]
            if entry.made:
                entry.made.set()

    def _fresh(self, key: Hashable) -> _Entry | None:
        entry = self._entries.get(key)
        return entry if entry and monotonic() - entry.began < FRESH_SECONDS else None

    def _add(self, key: Hashable) -> _Entry:
        entry = _Entry()
        if len(self._entries) >= MAX_ANSWERS or entry.began - self._cleared_at > FRESH_SECONDS:
            self._clear()
        self._entries[key] = entry
        return entry

    def _clear(self) -> None:
        """Forgetting all at once costs at worst one more execution of each."""
        self._entries, self._bytes, self._cleared_at = {}, 0, monotonic()


def variables_affecting_answer(
    document: DocumentNode, operation: OperationDefinitionNode
) -> set[str]:
    """The root field's arguments are left out, as they only choose which events come."""
    names: set[str] = set()
    of_the_root = {
        id(argument)
        for selection in operation.selection_set.selections
        for argument in getattr(selection, "arguments", None) or ()
    }

    class Collector(Visitor):
        def enter_variable_definition(self, *_: object) -> object:
            return SKIP

        def enter_argument(self, node: ArgumentNode, *_: object) -> object:
            return SKIP if id(node) in of_the_root else None

        def enter_variable(self, node: VariableNode, *_: object) -> None:
            names.add(node.name.value)

    visit(document, Collector())
    return names
