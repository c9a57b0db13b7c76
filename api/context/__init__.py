"""What a resolver may use. A context lasts for one execution, so nothing in it goes stale."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import strawberry
from strawberry.dataloader import DataLoader

from api.context.loaders import loaders_of
from domain.actors import PlayerId
from projections.ratings.reading import Change
from services.accounts.scopes import APP_TOKEN_PREFIX, Scope, check_scope, not_for_apps
from services.accounts.sessions import Identity
from services.runtime.errors import Refused
from services.runtime.rate_limits import Caller
from services.site.state import MEMBERS_ONLY
from services.wiring import Services

T = TypeVar("T")


class Context:
    def __init__(
        self,
        services: Services,
        *,
        address: str = "",
        identity: Identity | None = None,
        authorization: str = "",
    ) -> None:
        """Takes an identity that is already known, or a header to look up when first needed."""
        self.services = services
        self.loaders = loaders_of(services)
        self.address = address
        self._identity = identity
        self._authorization = authorization
        self._has_scopes = False

    @property
    def is_app(self) -> bool:
        """Whether its token is of the kind that has scopes, valid or not."""
        if self._identity:
            return self._identity.scopes is not None
        return APP_TOKEN_PREFIX in self._authorization

    async def require_scopes(self, needed: Mapping[str, Scope | None]) -> None:
        """Takes what is asked, with its scope. An app's token is refused until this has passed."""
        if not self.is_app:
            return
        self._has_scopes = True
        identity = await self.recent_identity()
        if identity is None or identity.scopes is None:
            return
        for asked, scope in needed.items():
            if refusal := check_scope(identity.scopes, scope, asked):
                raise Refused(refusal)

    async def identity(self) -> Identity | None:
        if self._authorization:
            async with self._identifying:
                if self._authorization:
                    sessions = self.services.accounts.sessions
                    self._identity = await sessions.identify(self._authorization)
                    self._authorization = ""
        return self._within_scopes(self._identity)

    async def identity_even_if_banned(self) -> Identity | None:
        """For the little that a banned player may do. It admits them to no other field."""
        if authorization := self._authorization:
            sessions = self.services.accounts.sessions
            return self._within_scopes(await sessions.identify(authorization, even_if_banned=True))
        return self._within_scopes(self._identity)

    async def recent_identity(self) -> Identity | None:
        """For game commands, which a token may send for a second after it is revoked."""
        if self._authorization:
            sessions = self.services.accounts.sessions
            return self._within_scopes(await sessions.identify(self._authorization, may_lag=True))
        return self._within_scopes(self._identity)

    def _within_scopes(self, identity: Identity | None) -> Identity | None:
        if identity and identity.scopes is not None and not self._has_scopes:
            raise Refused(not_for_apps("this"))
        return identity

    async def viewer(self) -> PlayerId | None:
        identity = await self.identity()
        return identity.player if identity else None

    async def is_bot(self) -> bool:
        identity = await self.recent_identity()
        return identity is not None and identity.is_bot

    async def require_member(self) -> None:
        """On a private site, refuses a guest. A bot's owner has a login."""
        if not self.services.site.is_private:
            return
        identity, logins = await self.identity(), self.services.accounts.logins
        if not (identity and (identity.is_bot or await logins.login_of(identity.player))):
            raise Refused(MEMBERS_ONLY)

    async def caller(self) -> Caller:
        return Caller(await self.viewer(), self.address)

    async def is_invited(self, game_id: str, invite_code: str | None) -> bool:
        if invite_code is None:
            return False
        return await self.opened_by(invite_code) == game_id

    async def opened_by(self, invite_code: str) -> str | None:
        """The game, lesson or tournament. A code that several fields try counts as one guess."""
        return await self._codes.load(invite_code)

    @cached_property
    def _codes(self) -> DataLoader[str, str | None]:
        async def look_up(codes: list[str]) -> list[str | BaseException | None]:
            invites, caller = self.services.lobby.invites, await self.caller()
            lookups = (invites.opened_by(code, caller) for code in codes)
            return await asyncio.gather(*lookups, return_exceptions=True)

        return DataLoader(look_up)

    def scoped(self, factory: Callable[[Services], T]) -> T:
        """The one object that `factory` makes for this execution, such as a game's own loader."""
        if factory not in self._scoped:
            self._scoped[factory] = factory(self.services)
        made: T = self._scoped[factory]
        return made

    @cached_property
    def _identifying(self) -> asyncio.Lock:
        return asyncio.Lock()

    @cached_property
    def _scoped(self) -> dict[object, Any]:
        return {}

    @cached_property
    def rating_changes(self) -> DataLoader[tuple[str, str], Change | None]:
        return DataLoader(self.services.leaderboards.changes)


Info: TypeAlias = strawberry.Info[Context, None]
