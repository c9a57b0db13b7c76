"""A picture's address. An <img> sends no token, so the address itself is the secret.

Its owner uses its random id. A player gets that id masked anew for each place of each draw, so no
two addresses can be told to be the same picture, and none comes back with the right choice.
"""

import hmac
import re
from uuid import UUID

from services.runtime.ids import is_id

PATH = "/games/pictures/"  # under /games/, which every proxy already lets through
_ID_BYTES = 16
_MASKED = re.compile("[0-9a-f]{64}")


class Addresses:
    def __init__(self, installation_key: bytes) -> None:
        self._key = hmac.digest(installation_key, b"pictures", "sha256")

    def masked(self, picture_id: str, occasion: str) -> str:
        """The same on every replica, for the same occasion."""
        nonce = self._digest(f"{picture_id}:{occasion}".encode())
        return PATH + (nonce + self._xor(UUID(picture_id).bytes, nonce)).hex()

    def id_in(self, name: str) -> str | None:
        """A forged name gives an id that no picture has."""
        if not _MASKED.fullmatch(name):
            return name if is_id(name) else None
        data = bytes.fromhex(name)
        return str(UUID(bytes=self._xor(data[_ID_BYTES:], data[:_ID_BYTES])))

    def _xor(self, data: bytes, nonce: bytes) -> bytes:
        return bytes(a ^ b for a, b in zip(data, self._digest(nonce), strict=True))

    def _digest(self, message: bytes) -> bytes:
        return hmac.digest(self._key, message, "sha256")[:_ID_BYTES]
