"""Tokens that let an app act for a player, within some scopes."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from domain.actors import PlayerId
from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from infra.postgres.clock import DatabaseClock
from infra.stores.app_tokens import AppToken, AppTokenStore
from infra.stores.token_cache import TokenCache
from services.accounts.bots import MAX_LABEL_LENGTH, TOKEN_LIFETIME
from services.accounts.logins import Logins
from services.accounts.scopes import APP_TOKEN_PREFIX, Scope
from services.accounts.sessions import hash_of
from services.runtime.ids import is_id

MAX_APP_TOKENS = 20

_TOO_MANY = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_APP_TOKENS",
    f"You have {MAX_APP_TOKENS} tokens for apps. Revoke one.",
    limit=MAX_APP_TOKENS,
)
_NO_SUCH_TOKEN = Refusal(
    RefusalCode.NOT_FOUND,
    "NO_SUCH_APP_TOKEN",
    "You have no such token. List yours with myAppTokens.",
)


class NewAppToken(NamedTuple):
    listed: AppToken
    token: str


class AppTokens:
    def __init__(
        self, store: AppTokenStore, cache: TokenCache, logins: Logins, clock: DatabaseClock
    ) -> None:
        self._store = store
        self._cache = cache
        self._logins = logins
        self._clock = clock

    async def owned_by(self, player: str) -> list[AppToken]:
        return await self._store.owned_by(player)

    async def create(
        self, player: PlayerId, name: str, scopes: Collection[Scope]
    ) -> NewAppToken | Refusal:
        if await self._logins.login_of(player) is None:
            return Refusal.not_allowed(
                "APP_NEEDS_LOGIN", "Only a player with a login can let an app in. Register first."
            )
        name = " ".join(name.split())
        if not is_name(name, MAX_LABEL_LENGTH):
            return Refusal.invalid(
                "INVALID_APP_NAME",
                f"Give a name of 1 to {MAX_LABEL_LENGTH} printable characters.",
                limit=MAX_LABEL_LENGTH,
            )
        if not scopes:
            return Refusal.invalid("NO_SCOPE", "Give at least one scope.")
        token = APP_TOKEN_PREFIX + secrets.token_urlsafe(32)
        listed = await self._store.add(
            player,
            hash_of(token),
            name,
            [scope for scope in Scope if scope in scopes],
            expires_at=self._clock.now() + TOKEN_LIFETIME,
            most=MAX_APP_TOKENS,
        )
        return NewAppToken(listed, token) if listed else _TOO_MANY

    async def revoke(self, player: PlayerId, token_id: str) -> Refusal | None:
        token_hash = await self._store.remove(player, token_id) if is_id(token_id) else None
        if token_hash is None:
            return _NO_SUCH_TOKEN
        self._cache.forget(token_hash)
        return None
