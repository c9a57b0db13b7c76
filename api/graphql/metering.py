"""The processor time that one piece of work takes, among all the others on the event loop."""

import asyncio
import gc
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

SHORT_STEP_SECONDS = 0.001

_current: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Meter:
    """Times each step of a coroutine, and of the tasks that it starts. Waiting is free."""

    __slots__ = ("is_running", "seconds")

    def __init__(self) -> None:
        self.seconds = 0.0
        self.is_running = True

    async def time(self, work: Coroutine[Any, Any, T]) -> T:
        loop = asyncio.get_running_loop()
        if loop.get_task_factory() is None:
            loop.set_task_factory(_create_task)
        outer = _current.get()
        _current.set(self)
        try:
            return await _Timed(work, self)
        finally:
            self.is_running = False
            _current.set(outer)


class _Clock:
    """Processor time. It stands still during a full garbage collection, which is nobody's fault.

    Reading it is a system call, so a short step is timed by the wall clock instead.
    """

    def __init__(self) -> None:
        self._collecting = 0.0
        self._began = 0.0
        self._reading = self._read_at = 0.0
        gc.callbacks.append(self._notice)

    def now(self) -> float:
        return time.thread_time() - self._collecting

    def mark(self) -> tuple[float, float]:
        """The wall time, and a processor time that is at most a short step old."""
        wall = time.monotonic()
        if wall - self._read_at > SHORT_STEP_SECONDS:
            self._reading, self._read_at = self.now(), wall
        return wall, self._reading

    def since(self, mark: tuple[float, float]) -> float:
        wall = time.monotonic() - mark[0]
        return wall if wall < SHORT_STEP_SECONDS else min(wall, self.now() - mark[1])

    def _notice(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] == 2:
            if phase == "start":
                self._began = time.thread_time()
            else:
                self._collecting += time.thread_time() - self._began


processor_clock = _Clock()


class _Timed(Coroutine[Any, Any, T], Generator[Any, Any, T]):
    __slots__ = ("_meter", "_work")

    def __init__(self, work: Coroutine[Any, Any, T], meter: Meter) -> None:
        self._work = work
        self._meter = meter

    def send(self, value: Any = None) -> Any:
        began = processor_clock.mark()
        try:
            return self._work.send(value)
        finally:
            self._meter.seconds += processor_clock.since(began)

    __next__ = send

    def throw(self, *exception: Any) -> Any:
        return self._work.throw(*exception)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, None, T]:
        return self

    def __getattr__(self, name: str) -> Any:
        """A task's name and stack come from its coroutine."""
        return getattr(self._work, name)


def _create_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    meter = _current.get()
    if meter and meter.is_running:
        work = _Timed(work, meter)
    return asyncio.Task(work, loop=loop, **options)
