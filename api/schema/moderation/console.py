"""What the moderators' console reads. Only its two root fields check the role."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver, subscription
from api.schema.common.pages import SharedList
from api.schema.common.players import Player
from api.schema.common.presented import presented
from api.schema.moderation.record import ModerationAction
from api.schema.moderation.reports import FIRST, PlayerFile, Report
from api.schema.play.game import Game
from infra.stores.reports import StoredReport
from services.runtime.errors import Refused, require_between
from services.safety.console import Console
from services.safety.news import MAX_QUEUED, NOT_A_MODERATOR


@strawberry.type(description="How busy the site is, with private games and lessons.")
class SiteLoad:
    replicas: int = described("The server processes that are running.")
    open_tables: int = described("The tables that have not started.")
    games_in_play: int = described("The games that have started, and not ended.")
    players_in_queue: int = described("Those who are waiting for a quick match.")
    new_players_today: int = described("The people who first came in the last 24 hours.")
    open_reports: int = described("Those in the viewer's queue.")
    is_overloaded: bool = described("Whether the process that answers is refusing new games.")


@strawberry.type(description="What a moderator may read. It holds no report about the viewer.")
class Moderation:
    console: strawberry.Private[Console]
    moderator: strawberry.Private[str]

    @resolver
    async def reports(self, first: Annotated[int, FIRST] = 50) -> list[Report]:
        """Those not yet dealt with, oldest first."""
        return list(map(Report.of, await self.console.queue(self.moderator, first)))

    @resolver
    async def report(self, id: Annotated[strawberry.ID, argument("The report.")]) -> Report | None:
        """One report, open or not."""
        report = await self.console.report(self.moderator, id)
        return Report.of(report) if report else None

    @resolver
    async def game(self, id: Annotated[strawberry.ID, argument("The game.")]) -> Game | None:
        """A game that is public or has been reported, as in `Report.game`."""
        view = await self.console.game(self.moderator, id)
        return Game(view=view) if view else None

    @resolver
    async def find_players(
        self, name: Annotated[str, argument("Any part of a name, or a player's id.")]
    ) -> list[Player]:
        """By a present or past name, in any case. Up to 50, whole names first."""
        return list(map(Player.of, await self.console.find_players(name)))

    @resolver
    async def player(
        self, id: Annotated[strawberry.ID, argument("The player.")]
    ) -> PlayerFile | None:
        """A player's games, reports and sanctions. Null once they are erased."""
        file = await self.console.player(id)
        if file is None:
            return None
        return PlayerFile(
            moderator=self.moderator,
            player_id=file.id,
            created_at=file.created_at,
            is_guest=file.is_guest,
            is_moderator=file.is_moderator,
        )

    @resolver
    async def live_games(self, first: Annotated[int, FIRST] = 50) -> list[Game]:
        """The public games that are being played, newest first."""
        return [Game(view=view) for view in await self.console.live_games(first)]

    @resolver
    async def load(self) -> SiteLoad:
        """The site at a glance."""
        counts, open_reports, is_overloaded = await self.console.load(self.moderator)
        return SiteLoad(
            replicas=counts.replicas,
            open_tables=counts.open_tables,
            games_in_play=counts.games_in_play,
            players_in_queue=counts.players_in_queue,
            new_players_today=counts.new_players,
            open_reports=open_reports,
            is_overloaded=is_overloaded,
        )

    @resolver
    async def record(
        self,
        first: Annotated[int, FIRST] = 50,
        before: Annotated[strawberry.ID | None, argument("The last of the page before.")] = None,
    ) -> list[ModerationAction]:
        """What moderators and the operator have done in the last year, newest first."""
        actions = await self.console.record(self.moderator, first, before)
        return list(map(ModerationAction.of, actions))


def _listed(queue: list[StoredReport]) -> list[Report]:
    return SharedList(list(map(Report.of, queue)), identity=tuple(queue))


async def _moderator(info: Info) -> str | None:
    viewer = await info.context.viewer()
    return viewer if viewer and await info.context.services.safety.console.admits(viewer) else None


@strawberry.type
class ConsoleQueries:
    @resolver
    async def moderation(self, info: Info) -> Moderation | None:
        """Null unless the viewer is a moderator."""
        moderator, console = await _moderator(info), info.context.services.safety.console
        return Moderation(console=console, moderator=moderator) if moderator else None


@strawberry.type
class ConsoleSubscriptions:
    @subscription
    async def report_queue(
        self, info: Info, first: Annotated[int, FIRST] = 50
    ) -> AsyncGenerator[list[Report], None]:
        """By a moderator. `Moderation.reports`, at once and then whenever the queue changes. It
        ends with an error if the role is revoked.
        """
        moderator = await _moderator(info)
        if moderator is None:
            raise Refused(NOT_A_MODERATOR)
        require_between("first", first, 0, MAX_QUEUED)
        queues = info.context.services.safety.news.follow_queue(moderator)
        return presented(queues, lambda queue: _listed(queue[:first]))
