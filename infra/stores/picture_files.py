"""Apart from its store, so that the process that prepares one need not import a driver."""

from msgspec import Struct


class PictureFile(Struct, frozen=True):
    digest: str
    media_type: str
    content: bytes
