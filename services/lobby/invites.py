"""Invite codes. Games, lessons and tournaments draw theirs from one set."""

import re
from collections.abc import Sequence
from datetime import datetime

from cachetools import LRUCache

from infra.stores.invites import InviteStore
from services.runtime.codes import ALPHABET, new_code, normalized_code
from services.runtime.rate_limits import WRONG_INVITE_CODES, Caller, RateLimiter

KNOWN_CODES = 20_000

_LENGTH = 8
_CODE = re.compile(f"[{ALPHABET}]{{{_LENGTH}}}")

# With its time of creation: a game that the database has lost may be made again, with a new code.
GameKey = tuple[str, datetime]


class Invites:
    def __init__(self, store: InviteStore, limiter: RateLimiter) -> None:
        self._store = store
        self._limiter = limiter
        self._known: LRUCache[GameKey, str] = LRUCache(KNOWN_CODES)  # a game's code never changes

    async def issue(self, game_id: str) -> None:
        while not await self._store.reserve(game_id, new_code(_LENGTH)):
            pass

    def known_code(self, game: GameKey) -> str | None:
        return self._known.get(game)

    async def codes(self, games: Sequence[GameKey]) -> list[str | None]:
        codes = await self._store.codes([game_id for game_id, _ in games])
        self._known.update({game: codes[game[0]] for game in games if game[0] in codes})
        return [codes.get(game_id) for game_id, _ in games]

    async def opened_by(self, code: str, caller: Caller) -> str | None:
        """The id of its stream, of whatever type."""
        await self._limiter.spend(WRONG_INVITE_CODES, caller)
        code = normalized_code(code)
        game_id = await self._store.game_of(code) if _CODE.fullmatch(code) else None
        if game_id is not None:
            await self._limiter.refund(WRONG_INVITE_CODES, caller)
        return game_id
