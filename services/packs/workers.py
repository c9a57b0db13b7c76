"""Reads and writes sheets, drafts and pictures without holding the games up.

A thread would share the interpreter's lock with them. So all but the smallest jobs get a process
of their own, which runs the job's module and ends with the job.
"""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import msgpack

from services.runtime.backlog import Backlog

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

MAX_WAITING = 32  # jobs, each of which is held in memory
MAX_SECONDS = 60
SMALL_TEXT_BYTES = 8 * 1024  # read in less time than a process takes to start
LENGTH_BYTES = 4  # a child's input is the job's length, the job, and then the job's data
PIPED_BYTES = 256 * 1024  # at a time, as copying a whole upload would hold the event loop
_ROOT = Path(__file__).parents[2]  # so that the child imports this very code


class Job(Protocol[T_co]):
    result: ClassVar[Any]  # the type that `run` returns

    def run(self, data: bytes) -> T_co: ...
    def is_small(self, data: bytes) -> bool: ...
    def out_of_time(self) -> T_co: ...


class Worker:
    """Runs one job at a time: each takes a core, and the games need the others."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._backlog = Backlog(MAX_WAITING)

    async def run(self, job: Job[T], *data: bytes) -> T:
        """The job's data may come in several parts."""
        with self._backlog.slot():
            async with self._turn:
                if len(data) == 1 and job.is_small(data[0]):
                    return await asyncio.to_thread(job.run, data[0])
                return await _in_a_child(job, data)


async def _in_a_child(job: Job[T], data: Sequence[bytes]) -> T:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", type(job).__module__, stdin=pipe, stdout=pipe, cwd=_ROOT
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            order = msgpack.encode(job)
            output = await _exchange(child, [len(order).to_bytes(LENGTH_BYTES), order, *data])
    except TimeoutError:
        return job.out_of_time()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"{type(job).__name__} ended with status {child.returncode}.")
    result: T = msgpack.decode(output, type=job.result)
    return result


async def _exchange(child: asyncio.subprocess.Process, parts: Sequence[bytes]) -> bytearray:
    assert child.stdin is not None
    assert child.stdout is not None
    for part in parts:
        for start in range(0, len(part), PIPED_BYTES):
            child.stdin.write(part[start : start + PIPED_BYTES])
            await child.stdin.drain()
    child.stdin.close()
    output = bytearray()
    while piece := await child.stdout.read(PIPED_BYTES):
        output += piece
    await child.wait()
    return output


def serve(jobs: Any) -> None:
    """The main function of a module that defines jobs. `jobs` is the union of their types."""
    stream = sys.stdin.buffer
    job = msgpack.decode(stream.read(int.from_bytes(stream.read(LENGTH_BYTES))), type=jobs)
    sys.stdout.buffer.write(msgpack.encode(job.run(stream.read())))
