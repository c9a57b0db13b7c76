"""What a resolver may use. A context lasts for one execution, so nothing in it goes stale."""

import asyncio
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import strawberry
from strawberry.dataloader import DataLoader

from api.context.loaders import Loaders
from api.context.pack_reads import PackReads
from domain.actors import PlayerId
from infra.eventlog.typed_texts import TypedTexts
from infra.postgres.clock import DatabaseClock
from projections.ratings.reading import Change
from services.accounts.blocking import Blocking
from services.accounts.bots import BotAccounts
from services.accounts.erasure import Privacy
from services.accounts.logins import Logins
from services.accounts.personal_data import PersonalData
from services.accounts.sessions import Identity, Sessions
from services.accounts.sockets import Sockets
from services.analytics.game_reports import Retrospect
from services.analytics.statistics import StatisticsDesk
from services.leaderboards.queries import Leaderboards
from services.live.notices import Notices
from services.live.presence import Company
from services.live.watching import Watching
from services.lobby.invites import Invites
from services.lobby.matchmaking import Matchmaking
from services.lobby.open_tables import Lobby
from services.lobby.opening import Opening
from services.lobby.qr_codes import QrCodes
from services.lobby.rematches import Rematches
from services.moderation.actions import Moderation
from services.packs.library import Packs
from services.play.commands import Commands
from services.play.games import Games
from services.play.materials import Materials
from services.runtime.health import Health
from services.runtime.overload import Load
from services.runtime.rate_limits import Caller, Limiter


@dataclass(frozen=True, kw_only=True)
class Services:
    sessions: Sessions
    logins: Logins
    bot_accounts: BotAccounts
    sockets: Sockets
    blocking: Blocking
    privacy: Privacy
    personal_data: PersonalData
    limiter: Limiter
    opening: Opening
    commands: Commands
    rematches: Rematches
    matchmaking: Matchmaking
    games: Games
    watching: Watching
    notices: Notices
    lobby: Lobby
    company: Company
    leaderboards: Leaderboards
    statistics: StatisticsDesk
    retrospect: Retrospect
    invites: Invites
    materials: Materials
    packs: Packs
    typed_texts: TypedTexts
    moderation: Moderation
    health: Health
    load: Load
    clock: DatabaseClock
    loaders: Loaders
    qr_codes: QrCodes
    max_answer_bytes: int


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
        self.loaders = services.loaders
        self.address = address
        self._identity = identity
        self._authorization = authorization

    async def identity(self) -> Identity | None:
        if self._authorization:
            async with self._identifying:
                if self._authorization:
                    self._identity = await self.services.sessions.identify(self._authorization)
                    self._authorization = ""
        return self._identity

    async def viewer(self) -> PlayerId | None:
        identity = await self.identity()
        return identity.player if identity else None

    async def is_bot(self) -> bool:
        identity = await self.identity()
        return identity is not None and identity.is_bot

    async def caller(self) -> Caller:
        return Caller(await self.viewer(), self.address)

    async def is_invited(self, game_id: str, invite_code: str | None) -> bool:
        if invite_code is None:
            return False
        opened = await self.services.invites.game_opened_by(invite_code, await self.caller())
        return opened == game_id

    @cached_property
    def _identifying(self) -> asyncio.Lock:
        return asyncio.Lock()

    @cached_property
    def pack_reads(self) -> PackReads:
        return PackReads(self.services.materials, self.services.max_answer_bytes)

    @cached_property
    def rating_changes(self) -> DataLoader[tuple[str, str], Change | None]:
        return DataLoader(self.services.leaderboards.changes)


Info: TypeAlias = strawberry.Info[Context, None]
