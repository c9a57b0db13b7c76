"""A file, given through GraphQL."""

from base64 import b64encode
from typing import Self

import strawberry

from api.schema.common.descriptions import described

MY_DATA_FILE = "tablee-my-data.json"
# Under /games/, which every proxy already lets through.
MY_DATA_PATH = "/games/my-data.json"


@strawberry.type(description="A file to save.")
class Download:
    name: str = described("A name for it.")
    media_type: str = described("Its type.")
    base64: str = described("Its bytes.")

    @classmethod
    def of(cls, name: str, media_type: str, content: bytes) -> Self:
        return cls(name=name, media_type=media_type, base64=b64encode(content).decode())
