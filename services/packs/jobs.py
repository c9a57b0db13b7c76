"""The slow work on sheets, drafts and pictures. As a program, it does one job for a `Worker`."""

from io import BytesIO
from typing import Any, ClassVar

from msgspec import Struct

from infra.stores.picture_files import PictureFile
from services.packs.drafts.checking import read_draft
from services.packs.drafts.draft import Draft
from services.packs.pictures.formats import Fault
from services.packs.sheets import Layout, Sheet, read_sheet
from services.packs.sheets.formats import is_workbook
from services.packs.sheets.grid import too_large
from services.packs.sheets.messages.files import SECONDS
from services.packs.workers import MAX_SECONDS, SMALL_TEXT_BYTES, serve
from services.runtime.errors import Refused
from services.runtime.overload import BUSY

SMALL_DRAFT_BYTES = 32 * 1024  # read in less time than a process takes to start


class _Job(Struct, frozen=True, tag=True):
    def is_small(self, data: bytes) -> bool:
        return False


class _Reading(_Job, frozen=True):
    result: ClassVar[Any] = Sheet

    def out_of_time(self) -> Sheet:
        return Sheet.refused(too_large(MAX_SECONDS, SECONDS).problems)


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


if __name__ == "__main__":
    serve(ReadSheet | ReadDraft | PreparePicture | WriteSheet)
