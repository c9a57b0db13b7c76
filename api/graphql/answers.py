"""Bounds an answer while it is built, and encodes it."""

from typing import Self

from graphql import ExecutionResult
from msgspec import json

from api.graphql.budgets import Budget, Reservation
from api.graphql.errors import Rejected, present
from api.graphql.execution import AnswerSize
from api.graphql.limits import RequestLimit

SMALL_ANSWER_BYTES = 64 * 1024  # several times what a move's answer takes


class AnswerBuilder:
    """Reserves memory for an answer as it grows, until the `with` block ends."""

    __slots__ = ("_held", "_limit", "_refusal", "size")

    def __init__(self, limit: RequestLimit, budget: Budget, address: str) -> None:
        self._limit = limit
        self._held = Reservation(budget, address, SMALL_ANSWER_BYTES)
        self._refusal: Rejected | None = None
        self.size = AnswerSize(self._allows)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.resize(0)
        self.size.stop()  # a resolver that is left running must not take from the budget again

    def encode(self, result: ExecutionResult) -> bytes:
        """Raises Rejected if it is too large, or there is no room for it."""
        if result.errors:
            # An error repeats every alias above it.
            paths = sum(len(str(key)) for error in result.errors for key in error.path or ())
            self._require(self.size.bytes + paths)
            text = json.encode({"errors": list(map(present, result.errors)), "data": result.data})
        else:
            self._require(self.size.bytes)
            text = json.encode({"data": result.data})
        self._held.resize(len(text))
        return text

    def _require(self, size: int) -> None:
        if self._refusal:
            raise Rejected(self._refusal.errors)
        if size > self._limit.most:
            raise self._limit.passed()
        self._held.resize(size)

    def _allows(self, size: int) -> bool:
        try:
            self._require(size)
        except Rejected as rejected:
            self._refusal = Rejected(rejected.errors)  # whose traceback holds no answer
        return self._refusal is None
