"""Guests and tokens. A token is random, and only its hash is kept."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from domain.actors import PlayerId
from domain.refusals import Refusal
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.players import PlayerStore, Profile
from infra.stores.tokens import TokenStore
from services.accounts.names import Language, draw_name
from services.runtime.errors import SIGNED_OUT, Refused

CHECK_SECONDS = 0.7  # so that a check has come back before the last is a second old

BANNED = Refusal.not_allowed(
    "BANNED", "This player is banned from this server. Write to its operator."
)


class SignIn(NamedTuple):
    token: str
    expires_at: datetime
    profile: Profile


class Identity(NamedTuple):
    player: PlayerId
    expires_at: datetime
    token_hash: bytes
    is_bot: bool = False
    scopes: Sequence[str] | None = None  # None unless it is an app's


class Sessions:
    def __init__(
        self,
        players: PlayerStore,
        tokens: TokenStore,
        token_lifetime: timedelta,
        clock: DatabaseClock,
    ) -> None:
        self._players = players
        self._tokens = tokens
        self._token_lifetime = token_lifetime
        self._clock = clock

    async def sign_in_as_guest(self, language: Language) -> SignIn:
        token, expires_at = self._new_token()
        profile = await self._players.add_guest(draw_name(language), hash_of(token), expires_at)
        return SignIn(token, expires_at, profile)

    async def sign_in(self, player: PlayerId) -> SignIn:
        """For somebody who has proved who they are. Their other tokens go on working."""
        token, expires_at = self._new_token()
        await self._tokens.add(hash_of(token), player, expires_at)
        (profile,) = await self.profiles([player])
        return SignIn(token, expires_at, profile)

    async def renew(self, identity: Identity) -> SignIn | Refusal:
        token, expires_at = self._new_token()
        if not await self._tokens.renew(
            identity.token_hash, hash_of(token), identity.player, self._clock.now(), expires_at
        ):
            return SIGNED_OUT
        (profile,) = await self.profiles([identity.player])
        return SignIn(token, expires_at, profile)

    async def sign_out(self, identity: Identity, *, everywhere: bool) -> None:
        if everywhere:
            await self._tokens.revoke_all(identity.player)
        else:
            await self._tokens.revoke(identity.token_hash)

    async def identify(
        self, authorization: str, *, may_lag: bool = False, even_if_banned: bool = False
    ) -> Identity | None:
        """Takes `Bearer <token>`. None if that is malformed, unknown or expired.

        With `may_lag` it seldom reads Postgres, and can miss a revocation of the last second.
        """
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        token_hash = hash_of(token.strip())
        return await self.holder_of(token_hash, may_lag=may_lag, even_if_banned=even_if_banned)

    async def holder_of(
        self, token_hash: bytes, *, may_lag: bool = False, even_if_banned: bool = False
    ) -> Identity | None:
        store, now = self._tokens, self._clock.now()
        grant = await (store.recent_grant(token_hash, now) if may_lag else store.grant(token_hash))
        if grant is None or grant.expires_at <= now:
            return None
        if grant.is_banned and not even_if_banned:
            raise Refused(BANNED)
        player = PlayerId(grant.player_id)
        return Identity(player, grant.expires_at, token_hash, grant.is_bot, grant.scopes)

    async def draw_another_name(self, player: PlayerId, language: Language) -> Profile:
        (old,) = await self.profiles([player])
        name = draw_name(language, unlike=old.name)
        await self._players.rename(player, name)
        return Profile(player, name, old.is_bot)

    async def profiles(self, players: Sequence[str]) -> list[Profile]:
        """The log outlives its players, so one who is gone reads as a placeholder."""
        known = await self._players.profiles(list(set(players)))
        return [known.get(id_) or _former(id_) for id_ in players]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            with suppress(Unavailable):
                await self._tokens.check_cached(self._clock.now())

    def _new_token(self) -> tuple[str, datetime]:
        return secrets.token_urlsafe(32), self._clock.now() + self._token_lifetime


def _former(player: str) -> Profile:
    return Profile(player, "Former player", is_bot=False, is_erased=True)


def hash_of(random_text: str) -> bytes:
    """A fast hash is enough for what is too random to guess."""
    return hashlib.sha256(random_text.encode()).digest()
