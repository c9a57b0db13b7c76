"""Reads and writes sheets, drafts and pictures without holding the games up.

A thread would share the interpreter's lock with them. So all but the smallest jobs get a process
of their own, which runs this module and ends with the job.
"""

import asyncio
import os
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct, msgpack

from infra.stores.pictures import PictureFile
from services.packs.drafts.checking import read_draft
from services.packs.drafts.draft import Draft
from services.packs.pictures.formats import Fault
from services.packs.sheets import Layout, Sheet, read_sheet
from services.packs.sheets.formats import is_workbook
from services.packs.sheets.grid import too_large
from services.packs.sheets.messages.files import SECONDS
from services.runtime.backlog import Backlog
from services.runtime.errors import Refused
from services.runtime.overload import BUSY

T_co = TypeVar("T_co", covariant=True)

MAX_WAITING = 32  # jobs, each of which is held in memory
MAX_SECONDS = 60
# Read in less time than a process takes to start.
SMALL_TEXT_BYTES, SMALL_DRAFT_BYTES = 8 * 1024, 32 * 1024
PIPED_BYTES = 256 * 1024  # at a time, as copying a whole upload would hold the event loop
NICENESS = 10  # where cores are few, the games come first
_ROOT = Path(__file__).parents[2]  # so that the child imports this very code


class Job(Protocol[T_co]):
    result: ClassVar[Any]  # the type that `run` returns

    def run(self, data: bytes) -> T_co: ...
    def is_small(self, data: bytes) -> bool: ...
    def out_of_time(self) -> T_co: ...


class _Job(Struct, frozen=True, tag=True):
    def is_small(self, data: bytes) -> bool:
        return False


class _Reading(_Job, frozen=True):
    result: ClassVar[Any] = Sheet

    def out_of_time(self) -> Sheet:
        return Sheet((), too_large(MAX_SECONDS, SECONDS).problems)


class ReadSheet(_Reading, frozen=True):
    layout: Layout | None

    def run(self, data: bytes) -> Sheet:
        return read_sheet(data, self.layout)

    def is_small(self, data: bytes) -> bool:
        return len(data) <= SMALL_TEXT_BYTES and not is_workbook(data)


class ReadDraft(_Reading, frozen=True):
    def run(self, data: bytes) -> Sheet:
        return read_draft(data)

    def is_small(self, data: bytes) -> bool:
        return len(data) <= SMALL_DRAFT_BYTES


class PreparePicture(_Job, frozen=True):
    result: ClassVar[Any] = PictureFile | Fault

    def run(self, data: bytes) -> PictureFile | Fault:
        from services.packs.pictures.preparing import prepared  # the server never loads Pillow

        return prepared(data)

    def out_of_time(self) -> PictureFile | Fault:
        return Fault.TOO_MANY_PIXELS


class WriteSheet(_Job, frozen=True):
    """Its data is the pictures' bytes, one after the other."""

    result: ClassVar[Any] = bytes
    draft: Draft
    sizes: dict[str, int]  # by id, in that order

    def run(self, data: bytes) -> bytes:
        from services.packs.drafts.writing import workbook_of  # openpyxl is slow to import

        stream = BytesIO(data)
        return workbook_of(self.draft, {name: stream.read(n) for name, n in self.sizes.items()})

    def out_of_time(self) -> bytes:
        raise Refused(BUSY)


class Worker:
    """Runs one job at a time: each takes a core, and the games need the others."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._backlog = Backlog(MAX_WAITING)

    async def run(self, job: Job[T_co], *data: bytes) -> T_co:
        """The job's data may come in several parts."""
        with self._backlog.slot():
            async with self._turn:
                if len(data) == 1 and job.is_small(data[0]):
                    return await asyncio.to_thread(job.run, data[0])
                return await _in_a_child(job, data)


async def _in_a_child(job: Job[T_co], data: Sequence[bytes]) -> T_co:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdin=pipe, stdout=pipe, cwd=_ROOT
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            order = msgpack.encode(job)
            output = await _exchange(child, [len(order).to_bytes(4), order, *data])
    except TimeoutError:
        return job.out_of_time()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"{type(job).__name__} ended with status {child.returncode}.")
    result: T_co = msgpack.decode(output, type=job.result)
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


def _serve() -> None:
    os.nice(NICENESS)
    stream = sys.stdin.buffer
    order = stream.read(int.from_bytes(stream.read(4)))
    job = msgpack.decode(order, type=ReadSheet | ReadDraft | PreparePicture | WriteSheet)
    sys.stdout.buffer.write(msgpack.encode(job.run(stream.read())))


if __name__ == "__main__":
    _serve()
