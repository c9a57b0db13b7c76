"""What a resolver may use. A context lasts for one execution, so nothing in it goes stale."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import strawberry
from strawberry.dataloader import DataLoader

from api.context.loaders import loaders_of
from domain.actors import PlayerId
from projections.ratings.reading import Change
from services.accounts.sessions import Identity
from services.runtime.rate_limits import Caller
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

    async def identity(self) -> Identity | None:
        if self._authorization:
            async with self._identifying:
                if self._authorization:
                    sessions = self.services.accounts.sessions
                    self._identity = await sessions.identify(self._authorization)
                    self._authorization = ""
        return self._identity

    async def recent_identity(self) -> Identity | None:
        """For game commands, which a token may send for a second after it is revoked."""
        if self._authorization:
            sessions = self.services.accounts.sessions
            return await sessions.identify(self._authorization, may_lag=True)
        return self._identity

    async def viewer(self) -> PlayerId | None:
        identity = await self.identity()
        return identity.player if identity else None

    async def is_bot(self) -> bool:
        identity = await self.recent_identity()
        return identity is not None and identity.is_bot

    async def caller(self) -> Caller:
        return Caller(await self.viewer(), self.address)

    async def is_invited(self, game_id: str, invite_code: str | None) -> bool:
        if invite_code is None:
            return False
        opened = await self.services.lobby.invites.game_opened_by(invite_code, await self.caller())
        return opened == game_id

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
