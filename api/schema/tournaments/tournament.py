"""A tournament, at one version, as the viewer may see it."""

from collections.abc import Hashable
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, resolver
from api.schema.common.downloads import Download
from api.schema.common.pages import AFTER, FIRST, PageInfo
from api.schema.play.game import Game
from api.schema.play.lookahead import detail_of_nodes
from api.schema.play.queries import GameConnection, GameEdge
from api.schema.tournaments.entrants import Entrant, EntrantConnection, EntrantEdge
from api.schema.tournaments.enums import Status
from api.schema.tournaments.loaders import game_at, own_game
from api.schema.tournaments.tables import (
    TournamentTable,
    TournamentTableConnection,
    TournamentTableEdge,
)
from api.schema.tournaments.terms import TournamentTerms
from domain.tournament import progress
from services.tournaments.sheet import standings_sheet
from services.tournaments.views import TournamentView

MAX_BYES = 20


@strawberry.type(
    description="A tournament, as it stood at `version`. Its members are its host and its entrants."
)
class Tournament(TournamentTerms):
    @classmethod
    def of(cls, view: TournamentView) -> Self:
        return cls(view=view)

    @property
    def identity(self) -> Hashable:
        return self.view.identity

    @property
    def share_key(self) -> Hashable:
        return self.view.share_key

    @property
    def is_personal(self) -> bool:
        return self.view.is_personal

    @resolver
    def id(self) -> strawberry.ID:
        """Opaque, and never changes."""
        return strawberry.ID(self.view.snapshot.id)

    @resolver
    def version(self) -> int:
        """The number of events so far. Discard a Tournament with a lower one."""
        return self.view.snapshot.version

    @resolver
    def status(self) -> Status:
        """How far it has come."""
        return self._state.status

    @resolver
    def created_at(self) -> datetime:
        """When it was opened."""
        return self._state.created_at

    @resolver
    def started_at(self) -> datetime | None:
        """When it started, if it has."""
        return self._state.started_at

    @resolver
    def ends_at(self) -> datetime | None:
        """When an arena's time is up, once it has started."""
        return self._state.ends_at

    @resolver
    def ended_at(self) -> datetime | None:
        """When it finished or was cancelled."""
        return self._state.ended_at

    @resolver
    def next_id(self) -> strawberry.ID | None:
        """The next of its series, which opens when this one starts."""
        return strawberry.ID(self._state.next_id) if self._state.next_id else None

    @resolver
    def round(self) -> int | None:
        """The round in play or just played, from 1. Null before the first, and in an arena."""
        return self._state.round or None

    @resolver
    def next_round_at(self) -> datetime | None:
        """Set during the break between two rounds."""
        return progress.next_round_at(self._state)

    @resolver
    def waits_until(self) -> datetime | None:
        """Set while a round waits for a second entrant. With none by then, it finishes."""
        return progress.waits_until(self._state)

    @resolver
    def entrant_count(self) -> int:
        """How many are in the standings."""
        return self.view.snapshot.entrant_count

    @resolver
    def active_count(self) -> int:
        """How many are still in."""
        return self.view.snapshot.active_count

    @resolver
    def standings(
        self, first: Annotated[int, FIRST] = 50, after: Annotated[str | None, AFTER] = None
    ) -> EntrantConnection:
        """By points, and then by `tieBreak`."""
        entrants, has_more = self.view.standings(first, after)
        return EntrantConnection(
            edges=[
                EntrantEdge(cursor=cursor, node=Entrant.of(self.view, entrant))
                for cursor, entrant in entrants.items()
            ],
            page_info=PageInfo.of(list(entrants), after, has_more=has_more),
        )

    @resolver
    def entrant(self, player_id: Annotated[strawberry.ID, argument("Who.")]) -> Entrant | None:
        """Null unless they are in the standings."""
        entrant = self.view.snapshot.entrants.get(player_id)
        return Entrant.of(self.view, entrant) if entrant and entrant.is_listed else None

    @resolver
    def tables(
        self,
        first: Annotated[int, FIRST] = 50,
        after: Annotated[str | None, AFTER] = None,
        playing: Annotated[bool, argument("Leaves out those that have ended.")] = False,
    ) -> TournamentTableConnection:
        """The pairings of `round`, or an arena's running tables."""
        tables, has_more = self.view.tables(first, after, are_playing=playing)
        return TournamentTableConnection(
            edges=[
                TournamentTableEdge(cursor=cursor, node=TournamentTable.of(self.view, table))
                for cursor, table in tables.items()
            ],
            page_info=PageInfo.of(list(tables), after, has_more=has_more),
        )

    @resolver
    def tables_playing(self) -> int:
        """How many results are awaited."""
        return self._state.tables_playing

    @resolver
    def byes(self) -> list[Entrant]:
        """The first 20 of those who have a bye in `round`."""
        return [Entrant.of(self.view, entrant) for entrant in self.view.snapshot.byes[:MAX_BYES]]

    @resolver
    async def leading_game(self, info: Info) -> Game | None:
        """That of the best placed entrant who is playing. Only members see a private one."""
        return await game_at(info, self.view, self.view.snapshot.leading_table)

    @resolver
    async def games(
        self,
        info: Info,
        first: Annotated[int, FIRST] = 20,
        after: Annotated[str | None, AFTER] = None,
    ) -> GameConnection:
        """Newest first. Only members see those of a private tournament."""
        ids, has_more = self.view.game_ids(first, after)
        views = await info.context.services.play.games.views(
            list(ids.values()), self.view.viewer_of_games, detail_of_nodes(info)
        )
        cursors = {game_id: cursor for cursor, game_id in ids.items()}
        return GameConnection(
            edges=[GameEdge(cursor=cursors[it.game_id], node=Game(view=it)) for it in views],
            page_info=PageInfo.of(list(ids), after, has_more=has_more),
        )

    @resolver
    async def sheet(
        self, info: Info, language: Annotated[str, argument("`en` or `fr`.")] = "en"
    ) -> Download | None:
        """The standings as they now are, as CSV for a spreadsheet. Null before the start."""
        if self._state.started_at is None:
            return None
        services = info.context.services
        content = await standings_sheet(
            self.view, language, services.accounts.sessions.profiles, services.tournaments.names
        )
        return Download.of(f"tournament-{self._state.started_at:%Y-%m-%d}.csv", "text/csv", content)

    @resolver
    def is_host(self) -> bool:
        """Whether the viewer opened it."""
        return self.view.player == self._state.host

    @resolver
    def me(self) -> Entrant | None:
        """Null if the viewer has not entered, or has left before the start."""
        entrant = self.view.own_entrant
        return Entrant.of(self.view, entrant) if entrant else None

    @resolver
    async def my_game(self, info: Info) -> Game | None:
        """The viewer's running game in it."""
        return await own_game(info, self.view)
