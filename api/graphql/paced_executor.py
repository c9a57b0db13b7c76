"""Builds a large answer a slice at a time, so that other players' moves go on meanwhile."""

import asyncio
import time
from collections import deque
from typing import Any

from api.graphql.execution import SizedExecutor

BULKY_COST = 10_000
FIRST_SLICE = 200  # objects; a short page fits, and so has its loads batched together
SLICE = 40
REST_PER_WORK = 3
SHORTEST_REST_SECONDS = 0.002


class PacedExecutor(SizedExecutor):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._objects_left = FIRST_SLICE
        self._deferred: deque[tuple[asyncio.Future[Any], tuple[Any, ...]]] = deque()
        self._deferred_task: asyncio.Task[None] | None = None

    def execute_fields(self, *arguments: Any) -> Any:
        if self._objects_left == 0:
            return self._execute_later(arguments)
        self._objects_left -= 1
        return super().execute_fields(*arguments)

    async def _execute_later(self, arguments: tuple[Any, ...]) -> Any:
        begun = asyncio.get_running_loop().create_future()
        self._deferred.append((begun, arguments))
        if self._deferred_task is None or self._deferred_task.done():
            self._deferred_task = asyncio.create_task(self._run_deferred())
        fields = await begun
        return await fields if self.is_awaitable(fields) else fields

    async def _run_deferred(self) -> None:
        worked = 0.0
        while self._deferred:
            await asyncio.sleep(SHORTEST_REST_SECONDS + REST_PER_WORK * worked)
            began = time.monotonic()
            self._objects_left = SLICE
            while self._deferred and self._objects_left:
                begun, arguments = self._deferred.pop()  # depth first, so that few are waiting
                if not begun.cancelled():
                    try:
                        begun.set_result(self.execute_fields(*arguments))
                    except Exception as error:  # noqa: BLE001 (it is raised where it is awaited)
                        begun.set_exception(error)
            worked = time.monotonic() - began
