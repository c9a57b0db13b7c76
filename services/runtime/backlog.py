"""Bounds a queue of slow work, which would otherwise use up the operations allowed in flight."""

from collections.abc import Iterator
from contextlib import contextmanager

from infra.monitoring import metrics
from services.runtime.errors import Refused
from services.runtime.overload import BUSY


class Backlog:
    def __init__(self, most: int, *, shed_as: str = "mutation") -> None:
        self._shed_as = shed_as
        self._free = most

    @contextmanager
    def slot(self) -> Iterator[None]:
        if not self._free:
            metrics.SHED[self._shed_as].inc()
            raise Refused(BUSY)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
