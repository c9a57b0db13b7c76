"""The tokens that this process has looked up lately. One is trusted for a second after a check."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

TRUSTED_SECONDS = 1.0
UNUSED_SECONDS = 60.0  # after which a token is no longer worth checking
MAX_TOKENS = 20_000


class StoredToken(Struct, frozen=True):
    player_id: str
    expires_at: datetime
    is_banned: bool
    is_bot: bool
    scopes: list[str] | None  # None unless it is an app's


@dataclass(slots=True)
class _Entry:
    token: StoredToken
    checked_at: float  # when the statement that found it valid was sent
    used_at: float


class TokenCache:
    def __init__(self) -> None:
        self._entries: dict[bytes, _Entry] = {}

    def get(self, token_hash: bytes) -> StoredToken | None:
        entry, now = self._entries.get(token_hash), time.monotonic()
        if entry is None or now - entry.checked_at > TRUSTED_SECONDS:
            return None
        entry.used_at = now
        return entry.token

    def put(self, token_hash: bytes, token: StoredToken, checked_at: float) -> None:
        if len(self._entries) < MAX_TOKENS:
            self._entries[token_hash] = _Entry(token, checked_at, checked_at)

    def in_use(self) -> list[bytes]:
        """Forgets the others."""
        since = time.monotonic() - UNUSED_SECONDS
        self._entries = {key: it for key, it in self._entries.items() if it.used_at > since}
        return list(self._entries)

    def confirm(self, token_hashes: Iterable[bytes], checked_at: float) -> None:
        for token_hash in token_hashes:
            if entry := self._entries.get(token_hash):
                entry.checked_at = checked_at

    def forget(self, token_hash: bytes) -> None:
        self._entries.pop(token_hash, None)

    def forget_player(self, player: str) -> None:
        self._entries = {
            key: entry for key, entry in self._entries.items() if entry.token.player_id != player
        }
