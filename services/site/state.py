"""What every replica knows of the site. Postgres holds it, and Redis says when it has changed."""

from collections.abc import AsyncGenerator
from datetime import datetime, timedelta

from msgspec import Struct

from domain.refusals import Refusal
from domain.table.events import Visibility
from infra.postgres.clock import DatabaseClock
from infra.redis.bus import Bus
from infra.redis.topics import Topics
from infra.settings import Settings
from infra.stores.site import Page, PageTitle, SiteStore
from services.runtime.live_values import LiveValues
from services.site import shipped

DEFAULT_NAME = "Tablée"
MAX_PAGES = 8
BACKSTOP_SECONDS = 5
# How often a lesson or a tournament that waits for the end of maintenance looks again.
MAINTENANCE_RECHECK = timedelta(seconds=2)

MAINTENANCE = Refusal.wrong_phase(
    "MAINTENANCE", "No new game starts before the maintenance of this server. Come back later."
)
PRIVATE_SITE = Refusal.not_allowed(
    "PRIVATE_SITE", "This site is private, so nothing on it is public. Use a PRIVATE table."
)
MEMBERS_ONLY = Refusal.not_allowed(
    "MEMBERS_ONLY", "On this private site, that needs a login. A guest can join by a code."
)

_KEY = "state"


class Announcement(Struct, frozen=True):
    en: str | None
    fr: str | None
    until: datetime | None


class SiteState(Struct, frozen=True):
    name: str = DEFAULT_NAME
    contact: str | None = None
    language: str | None = None
    is_private: bool = False
    is_in_maintenance: bool = False
    announcement: Announcement | None = None
    pages: tuple[PageTitle, ...] = ()


class Site:
    def __init__(
        self, store: SiteStore, settings: Settings, bus: Bus, clock: DatabaseClock
    ) -> None:
        self._store = store
        self._clock = clock
        self._shipped = shipped.shipped_pages(settings)
        self._live: LiveValues[str, SiteState] = LiveValues(
            self._read, backstop_seconds=BACKSTOP_SECONDS, is_volatile=self._expires_soon
        )
        self._topics = Topics(bus, "site", self._live.mark_stale)
        # A setting, so it holds from a replica's first request to its last.
        self.is_private = settings.private == "on"
        self.state = SiteState(is_private=self.is_private)

    def check_new_game(self, visibility: Visibility = Visibility.PRIVATE) -> Refusal | None:
        if self.is_private and visibility is Visibility.PUBLIC:
            return PRIVATE_SITE
        return MAINTENANCE if self.state.is_in_maintenance else None

    async def page(self, name: str, language: str) -> Page | None:
        """The operator's own in any language comes before ours, which it may contradict."""
        if not any(page.name == name for page in self.state.pages):
            return None
        own = await self._store.page(name, language)
        return own or (self._shipped[language] if name == shipped.NAME else None)

    async def follow(self) -> AsyncGenerator[SiteState, None]:
        with self._live.follow(_KEY) as states:
            async for state in states:
                yield state

    def tell_replicas(self) -> None:
        self._topics.publish(_KEY)

    async def run(self) -> None:
        self._topics.listen(_KEY)
        try:
            with self._live.follow(_KEY) as states:  # which has it read with no page open
                async for _ in states:
                    pass
        finally:
            self._topics.stop_listening(_KEY)

    async def refresh(self) -> SiteState:
        stored, pages = await self._store.read(), await self._store.titles()
        if not any(page.name == shipped.NAME for page in pages):
            pages += [PageTitle(it.name, it.language, it.title) for it in self._shipped.values()]
        said = Announcement(stored.announcement_en, stored.announcement_fr, stored.announced_until)
        is_over = said.until is not None and said.until <= self._clock.now()
        self.state = SiteState(
            stored.name or DEFAULT_NAME,
            stored.contact,
            stored.language,
            self.is_private,
            stored.is_in_maintenance,
            said if (said.en or said.fr) and not is_over else None,
            tuple(sorted(pages)),
        )
        return self.state

    async def _read(self, _keys: list[str]) -> dict[str, SiteState]:
        return {_KEY: await self.refresh()}

    def _expires_soon(self, state: SiteState) -> bool:
        until = state.announcement.until if state.announcement else None
        return until is not None and (until - self._clock.now()).total_seconds() < BACKSTOP_SECONDS
