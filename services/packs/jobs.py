"""The slow work on sheets, drafts and pictures. As a program, it does one job for a `Worker`."""

import os
import sys
from io import BytesIO
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct, msgpack

from infra.stores.picture_files import PictureFile
from services.packs.drafts.checking import read_draft
from services.packs.drafts.draft import Draft
from services.packs.pictures.formats import Fault
from services.packs.sheets import Layout, Sheet, read_sheet
from services.packs.sheets.formats import is_workbook
from services.packs.sheets.grid import too_large
from services.packs.sheets.messages.files import SECONDS

T_co = TypeVar("T_co", covariant=True)

# Read in less time than a process takes to start.
SMALL_TEXT_BYTES, SMALL_DRAFT_BYTES = 8 * 1024, 32 * 1024
NICENESS = 10  # where cores are few, the games come first
LENGTH_BYTES = 4  # its input is the job's length, the job, and then the job's data


class Job(Protocol[T_co]):
    result: ClassVar[Any]  # the type that `run` returns

    def run(self, data: bytes) -> T_co: ...
    def is_small(self, data: bytes) -> bool: ...
    def out_of_time(self, seconds: int) -> T_co | None:
        """Its result then, or None if only a busy machine can be the cause."""


class _Job(Struct, frozen=True, tag=True):
    def is_small(self, data: bytes) -> bool:
        return False


class _Reading(_Job, frozen=True):
    result: ClassVar[Any] = Sheet

    def out_of_time(self, seconds: int) -> Sheet:
        return Sheet.refused(too_large(seconds, SECONDS).problems)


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

    def out_of_time(self, seconds: int) -> PictureFile | Fault:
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

    def out_of_time(self, seconds: int) -> None:
        return None


def _serve() -> None:
    os.nice(NICENESS)
    stream = sys.stdin.buffer
    order = stream.read(int.from_bytes(stream.read(LENGTH_BYTES)))
    job = msgpack.decode(order, type=ReadSheet | ReadDraft | PreparePicture | WriteSheet)
    sys.stdout.buffer.write(msgpack.encode(job.run(stream.read())))


if __name__ == "__main__":
    _serve()
