"""What a moderator may read. The caller has checked the role with `admits`."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from domain.actors import BOT_LEVELS
from domain.refusals import Refusal
from domain.table.state import Status
from infra.stores.moderation_record import RecordedAction
from infra.stores.players import Profile
from infra.stores.reports import StoredReport
from infra.stores.site_load import SiteCounts, site_counts
from projections.game_list import GameFilter, GameList
from services.play.games import MAX_GAMES_PER_PAGE, Games
from services.runtime.errors import Refused, require_between
from services.runtime.ids import is_id
from services.runtime.wiring import RuntimeServices
from services.safety.news import MAX_LISTED, MAX_QUEUED
from services.safety.replays import ModeratorView
from services.safety.stores import SafetyStores

MAX_NAME_LENGTH = 100
MAX_ACTIONS_PER_PAGE = 100

_ACTION_ID = re.compile("[0-9]{1,18}")


class PlayerFile(NamedTuple):
    id: str
    created_at: datetime
    is_guest: bool
    is_moderator: bool


class SiteLoad(NamedTuple):
    counts: SiteCounts
    open_reports: int
    is_overloaded: bool


class Console:
    def __init__(self, stores: SafetyStores, games: Games, runtime: RuntimeServices) -> None:
        self._stores = stores
        self._games = games
        self._runtime = runtime

    async def admits(self, player: str) -> bool:
        """Asks Postgres each time, so a revocation holds at once, on every replica."""
        return bool(await self._stores.moderators.active_among([player]))

    async def queue(self, moderator: str, first: int) -> list[StoredReport]:
        require_between("first", first, 0, MAX_QUEUED)
        return await self._stores.reports.queue(moderator, first)

    async def report(self, moderator: str, report_id: str) -> StoredReport | None:
        return await self._stores.reports.find(moderator, report_id) if is_id(report_id) else None

    async def reports_about(self, moderator: str, player: str, first: int) -> list[StoredReport]:
        require_between("first", first, 0, MAX_QUEUED)
        return await self._stores.reports.about(moderator, player, first)

    async def game(self, moderator: str, game_id: str) -> ModeratorView | None:
        """A public one, or one that has been reported."""
        (view,) = await self.reported_games([game_id]) if is_id(game_id) else (None,)
        if view is None or view.table.is_public:
            return view
        return view if await self._stores.reports.is_reported(moderator, game_id) else None

    async def reported_games(self, game_ids: list[str]) -> list[ModeratorView | None]:
        """For ids that come from reports, which open even a private game."""
        found = {each.stream_id: each for each in await self._games.readable(game_ids)}
        return [ModeratorView(found[id_]) if id_ in found else None for id_ in game_ids]

    async def live_games(self, first: int) -> list[ModeratorView]:
        return await self._public_games(GameFilter(status=Status.PLAYING), first)

    async def games_of(self, player: str, first: int) -> list[ModeratorView]:
        return await self._public_games(GameFilter(ever_member=player), first)

    async def find_players(self, name: str) -> list[Profile]:
        name = " ".join(name.split())
        if not name or len(name) > MAX_NAME_LENGTH or not name.isprintable():
            return []
        as_id = name.lower()
        ids = [as_id] if is_id(as_id) else await self._stores.names.search(name, MAX_LISTED)
        profiles = await self._stores.players.profiles(ids)
        return [profiles[id_] for id_ in ids if id_ in profiles and id_ not in BOT_LEVELS]

    async def player(self, player: str) -> PlayerFile | None:
        account = await self._stores.players.account_details(player) if is_id(player) else None
        if account is None or player in BOT_LEVELS:
            return None
        is_moderator = await self._stores.moderators.is_moderator(player)
        return PlayerFile(player, account.created_at, account.login is None, is_moderator)

    async def past_names(self, player: str) -> list[str]:
        return await self._stores.names.past(player)

    async def record(self, moderator: str, first: int, before: str | None) -> list[RecordedAction]:
        require_between("first", first, 0, MAX_ACTIONS_PER_PAGE)
        if before is not None and not _ACTION_ID.fullmatch(before):
            raise Refused(Refusal.invalid("INVALID_CURSOR", "Set before to the id of an action."))
        return await self._stores.record.page(moderator, int(before) if before else None, first)

    async def load(self, moderator: str) -> SiteLoad:
        runtime = self._runtime
        game_list = runtime.storage.runners[GameList.name]
        await game_list.freshen()
        counts = await site_counts(runtime.database, game_list.schema, timedelta(days=1))
        open_reports = await self._stores.reports.count_open(moderator)
        return SiteLoad(counts, open_reports, runtime.load.is_busy)

    async def _public_games(self, wanted: GameFilter, first: int) -> list[ModeratorView]:
        require_between("first", first, 0, MAX_GAMES_PER_PAGE)
        return list(map(ModeratorView, await self._games.newest(wanted, first)))
