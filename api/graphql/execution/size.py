"""Adds up about how much memory an answer takes, while it is built, and can stop the building."""

from collections.abc import Callable
from typing import Any

from graphql import Executor, Undefined

OBJECT_BYTES = 160
VALUE_BYTES = 32  # beyond the characters of its key and its text
STEP_BYTES = 64 * 1024


class AnswerSize:
    """Asks `allows` at every step of growth. After a no, the answer is left unfinished."""

    __slots__ = ("_allows", "_next_step", "bytes", "is_over")

    def __init__(self, allows: Callable[[int], bool] = lambda _bytes: True) -> None:
        self.bytes = 0
        self.is_over = False
        self._allows = allows
        self._next_step = STEP_BYTES

    def grow(self, more: int) -> bool:
        """Whether to go on."""
        self.bytes += more
        if self.bytes <= self._next_step:
            return True
        self.is_over = self.is_over or not self._allows(self.bytes)
        if not self.is_over:
            self._next_step = self.bytes + STEP_BYTES
        return not self.is_over

    def stop(self) -> None:
        self.is_over, self._next_step, self._allows = True, -1, _never


def _never(_bytes: int) -> bool:
    return False


class SizedExecutor(Executor[object]):
    """graphql-core's, counting as our own does."""

    def __init__(self, *arguments: Any, size: AnswerSize | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.size = size or AnswerSize()

    def execute_field(self, *arguments: Any) -> Any:
        _parent, _source, _details, path, *_ = arguments
        if not self.size.grow(VALUE_BYTES + len(path.key)):
            return Undefined
        return super().execute_field(*arguments)

    def complete_object_value(self, *arguments: Any) -> Any:
        return super().complete_object_value(*arguments) if self.size.grow(OBJECT_BYTES) else {}

    def complete_list_item_value(self, *arguments: Any) -> bool:
        return self.size.grow(VALUE_BYTES) and super().complete_list_item_value(*arguments)

    def complete_leaf_value(self, *arguments: Any) -> Any:  # type: ignore[override]
        value = super().complete_leaf_value(*arguments)
        if isinstance(value, str):
            self.size.grow(len(value))
        return value
