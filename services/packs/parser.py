"""Reads an uploaded sheet without holding the games up.

A thread would share the interpreter's lock with them. So all but the smallest files are read in
a process of their own, which runs this module and ends with the file.
"""

import asyncio
import sys
from pathlib import Path

from msgspec import Struct, msgpack

from services.packs.sheets import Layout, Sheet, read_sheet
from services.packs.sheets.formats import is_workbook
from services.packs.sheets.grid import too_large
from services.packs.sheets.messages.files import SECONDS

SMALL_TEXT_BYTES = 8 * 1024  # read in less time than a process takes to start
MAX_SECONDS = 60
_ROOT = Path(__file__).parents[2]  # so that the child imports this very code


class _Job(Struct, frozen=True):
    data: bytes
    layout: Layout | None


async def parse(data: bytes, layout: Layout | None) -> Sheet:
    if len(data) <= SMALL_TEXT_BYTES and not is_workbook(data):
        return await asyncio.to_thread(read_sheet, data, layout)
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdin=pipe, stdout=pipe, cwd=_ROOT
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            output, _ = await child.communicate(msgpack.encode(_Job(data, layout)))
    except TimeoutError:
        return Sheet((), too_large(MAX_SECONDS, SECONDS).problems)
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"Reading a sheet ended with status {child.returncode}.")
    return msgpack.decode(output, type=Sheet)


if __name__ == "__main__":
    job = msgpack.decode(sys.stdin.buffer.read(), type=_Job)
    sys.stdout.buffer.write(msgpack.encode(read_sheet(job.data, job.layout)))
