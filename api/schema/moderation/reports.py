"""Reports and players' files, as a moderator sees them."""

from datetime import datetime
from typing import Annotated, Self

import strawberry
from msgspec import json
from strawberry.dataloader import DataLoader

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.enums import Color
from api.schema.common.players import Player, load_player
from api.schema.live.presence import Said
from api.schema.moderation.conduct import PublicPlayWait, Sanction, wait_of
from api.schema.play.game import Game
from infra.stores.reports import ReportReason, StoredReport
from services.live import table_news
from services.runtime.errors import NO_SUCH_GAME, Refused
from services.safety.replays import ModeratorView
from services.wiring import Services

FIRST = argument("How many to give, at most 100.")


def _reported_games(services: Services) -> DataLoader[str, ModeratorView | None]:
    return DataLoader(services.safety.console.reported_games)


@strawberry.type(description="One time that a table waited for a seat.")
class TurnTime:
    color: Color = described("The seat.")
    version: int = described("The game's version when the wait ended.")
    seconds: float = described("How long it lasted, or has lasted so far.")
    timed_out: bool = described("Whether the clock ended it.")


@strawberry.type(description="A report, for a moderator. It does not name its sender.")
class Report:
    stored: strawberry.Private[StoredReport]
    id: strawberry.ID = described("Opaque, and never changes.")
    at: datetime = described("When it was first sent.")
    reason: ReportReason = described("What it is for.")
    is_open: bool = described("Whether it has yet to be dealt with.")

    @resolver
    async def player(self, info: Info) -> Player:
        """Whom it is about."""
        return await load_player(info, self.stored.player)

    @resolver
    async def game(self, info: Info) -> Game:
        """As a spectator sees it, even if it is private. An uploaded pack's words read `…`."""
        return Game(view=await self._view(info))

    @resolver
    def phrases(self) -> list[Said]:
        """The last 50 that its sender had received from that player in that game."""
        return list(map(Said.of, json.decode(self.stored.phrases, type=list[table_news.Said])))

    @resolver
    async def turns(self, info: Info) -> list[TurnTime]:
        """The game's last 1,000, of all its seats, oldest first."""
        times = (await self._view(info)).turn_times(info.context.services.runtime.clock.now())
        return [TurnTime(**time._asdict()) for time in times]

    async def _view(self, info: Info) -> ModeratorView:
        if view := await info.context.scoped(_reported_games).load(self.stored.game_id):
            return view
        raise Refused(NO_SUCH_GAME)

    @classmethod
    def of(cls, report: StoredReport) -> Self:
        return cls(
            stored=report,
            id=strawberry.ID(report.id),
            at=report.at,
            reason=report.reason,
            is_open=report.is_open,
        )


@strawberry.type(description="What a moderator may know of a player.")
class PlayerFile:
    moderator: strawberry.Private[str]
    player_id: strawberry.Private[str]
    created_at: datetime = described("When they first came.")
    is_guest: bool = described("Whether they have no login.")
    is_moderator: bool = described("If so, only the operator can sanction them.")

    @resolver
    async def player(self, info: Info) -> Player:
        """Who it is."""
        return await load_player(info, self.player_id)

    @resolver
    async def past_names(self, info: Info) -> list[str]:
        """Up to 50, from the last 90 days, the latest first."""
        return await info.context.services.safety.console.past_names(self.player_id)

    @resolver
    async def games(self, info: Info, first: Annotated[int, FIRST] = 20) -> list[Game]:
        """Their public games, newest first."""
        views = await info.context.services.safety.console.games_of(self.player_id, first)
        return [Game(view=view) for view in views]

    @resolver
    async def reports(self, info: Info, first: Annotated[int, FIRST] = 20) -> list[Report]:
        """Those about them, open or not, newest first. Empty in the viewer's own file."""
        console = info.context.services.safety.console
        found = await console.reports_about(self.moderator, self.player_id, first)
        return list(map(Report.of, found))

    @resolver
    async def sanctions(self, info: Info) -> list[Sanction]:
        """Up to 50, newest first."""
        conduct = await info.context.services.safety.news.conduct_of(self.player_id)
        return list(map(Sanction.of, conduct.sanctions))

    @resolver
    async def wait(self, info: Info) -> PublicPlayWait | None:
        """Null unless they are kept from public play."""
        return await wait_of(info, self.player_id)
