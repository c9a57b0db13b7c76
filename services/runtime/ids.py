"""The shape of game and player ids."""

import re
import uuid

_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def id_from(random_bytes: bytes) -> str:
    return str(uuid.UUID(bytes=random_bytes[:16], version=4))
