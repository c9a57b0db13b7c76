"""The processor time that one piece of work takes, among all the others on the event loop."""

import asyncio
import gc
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

T = TypeVar("T")

_current: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Meter:
    """Times each step of a task, and of the tasks that it starts. Waiting is free."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.is_running = True

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        loop = asyncio.get_running_loop()
        if loop.get_task_factory() is None:
            loop.set_task_factory(_create_task)
        context = copy_context()
        context.run(_current.set, self)
        task = asyncio.Task(_Timed(work, self), context=context)
        task.add_done_callback(self._stop)
        return task

    def _stop(self, _task: object) -> None:
        self.is_running = False


class _Clock:
    """Stands still during a full garbage collection, which is nobody's fault."""

    def __init__(self) -> None:
        self._collecting = 0.0
        self._began = 0.0
        gc.callbacks.append(self._notice)

    def now(self) -> float:
        return time.thread_time() - self._collecting

    def _notice(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] == 2:
            if phase == "start":
                self._began = time.thread_time()
            else:
                self._collecting += time.thread_time() - self._began


processor_seconds = _Clock().now


class _Timed(Coroutine[Any, Any, T]):
    def __init__(self, work: Coroutine[Any, Any, T], meter: Meter) -> None:
        self._work = work
        self._meter = meter

    def send(self, value: Any) -> Any:
        began = processor_seconds()
        try:
            return self._work.send(value)
        finally:
            self._meter.seconds += processor_seconds() - began

    def throw(self, *exception: Any) -> Any:
        return self._work.throw(*exception)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, None, T]:
        return self._work.__await__()

    def __getattr__(self, name: str) -> Any:
        """A task's name and stack come from its coroutine."""
        return getattr(self._work, name)


def _create_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    meter = _current.get()
    if meter and meter.is_running:
        work = _Timed(work, meter)
    return asyncio.Task(work, loop=loop, **options)
