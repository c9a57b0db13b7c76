"""Finding and following tournaments."""

from collections.abc import AsyncGenerator, Hashable
from functools import lru_cache
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver, subscription
from api.schema.common.guards import NOT_SIGNED_IN
from api.schema.common.pages import SharedList
from api.schema.common.presented import presented
from api.schema.play.game import Game
from api.schema.tournaments.entrants import Entrant
from api.schema.tournaments.enums import Status
from api.schema.tournaments.loaders import own_game
from api.schema.tournaments.tournament import Tournament
from services.runtime.errors import Refused
from services.tournaments.snapshots import Snapshot
from services.tournaments.views import TournamentView

TOURNAMENT = argument("The tournament.")
INVITE_CODE = argument("Opens a private tournament to a viewer who has not entered it.")
_FIRST_PUBLIC = argument("How many to give, at most 20.")


@strawberry.type(description="The viewer's own place in a tournament.")
class TournamentEntryUpdate:
    view: strawberry.Private[TournamentView]
    identity: strawberry.Private[Hashable]
    status: Status = described("How far the tournament has come.")
    round: int | None = described("The round in play or just played.")
    is_host: bool = described("Whether the viewer opened it.")
    entrant: Entrant | None = described("Null if they have not entered, or left before the start.")

    @classmethod
    def of(cls, view: TournamentView) -> Self:
        tournament, entrant = view.snapshot.state, view.own_entrant
        return cls(
            view=view,
            identity=view.identity,
            status=tournament.status,
            round=tournament.round or None,
            is_host=view.player == tournament.host,
            entrant=Entrant.of(view, entrant) if entrant else None,
        )

    @resolver
    async def game(self, info: Info) -> Game | None:
        """The viewer's running game in it."""
        return await own_game(info, self.view)


@strawberry.type
class TournamentQueries:
    @resolver
    async def tournament(
        self,
        info: Info,
        id: Annotated[strawberry.ID, TOURNAMENT],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> Tournament | None:
        """Null if there is no such tournament, or it is private and the viewer has not entered it
        and gives no invite code. In an arena, this makes an entrant present for 30 seconds.
        """
        return await _find(info, id, is_invited=await info.context.is_invited(id, invite_code))

    @resolver
    async def tournament_invitation(
        self,
        info: Info,
        invite_code: Annotated[str, argument("In any case. Spaces and dashes are ignored.")],
    ) -> Tournament | None:
        """The tournament that an invite code opens."""
        opened = await info.context.opened_by(invite_code)
        return await _find(info, opened, is_invited=True) if opened else None

    @resolver
    async def public_tournaments(
        self, info: Info, first: Annotated[int, _FIRST_PUBLIC] = 20
    ) -> list[Tournament]:
        """The running ones, then the open ones by their start, then those finished within a day."""
        watching = info.context.services.tournaments.watching
        return list(map(Tournament.of, await watching.public(await info.context.viewer(), first)))

    @resolver
    async def my_tournaments(
        self, info: Info, first: Annotated[int, argument("How many to give, at most 50.")] = 20
    ) -> list[Tournament]:
        """Those that the viewer hosts or has entered: the unfinished, then the latest to end."""
        watching = info.context.services.tournaments.watching
        return list(map(Tournament.of, await watching.own(await info.context.viewer(), first)))

    @resolver
    async def may_host_public_tournaments(self, info: Info) -> bool:
        """False for a guest, and for others too if the operator keeps them to moderators."""
        viewer, creation = await info.context.viewer(), info.context.services.tournaments.creation
        return viewer is not None and await creation.check_host(viewer, is_public=True) is None


async def _find(info: Info, tournament_id: str, *, is_invited: bool) -> Tournament | None:
    viewer, watching = await info.context.viewer(), info.context.services.tournaments.watching
    view = await watching.find(tournament_id, viewer, is_invited=is_invited)
    return Tournament.of(view) if view else None


@strawberry.type
class TournamentSubscriptions:
    @subscription
    async def tournament_updates(
        self,
        info: Info,
        tournament_id: Annotated[strawberry.ID, TOURNAMENT],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> AsyncGenerator[Tournament, None]:
        """At once, then whenever it changes, at most twice a second. A move is no change. Every
        game but `myGame` is as a spectator sees it. While it is open, an arena's entrant is
        present.
        """
        is_invited = await info.context.is_invited(tournament_id, invite_code)
        viewer, watching = await info.context.viewer(), info.context.services.tournaments.watching
        return presented(
            watching.updates(tournament_id, viewer, is_invited=is_invited), Tournament.of
        )

    @subscription
    async def my_tournament_entry(
        self,
        info: Info,
        tournament_id: Annotated[strawberry.ID, TOURNAMENT],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> AsyncGenerator[TournamentEntryUpdate, None]:
        """At once, then whenever the status, the round, or the viewer's own state, standing or game
        changes. While it is open, an arena's entrant is present.
        """
        viewer, watching = await info.context.viewer(), info.context.services.tournaments.watching
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        is_invited = await info.context.is_invited(tournament_id, invite_code)
        views = watching.entry_updates(tournament_id, viewer, is_invited=is_invited)
        return presented(views, TournamentEntryUpdate.of)

    @subscription
    async def public_tournament_updates(
        self, info: Info, first: Annotated[int, _FIRST_PUBLIC] = 20
    ) -> AsyncGenerator[list[Tournament], None]:
        """`publicTournaments` as a stranger sees them: at once, then whenever the list, a status, a
        round or a count of entrants changes, at most once a second.
        """
        return presented(info.context.services.tournaments.watching.public_updates(first), _list_of)


@lru_cache(maxsize=4)  # a crowd is given the same list
def _list_of(snapshots: tuple[Snapshot, ...]) -> SharedList[Tournament]:
    tournaments = (Tournament.of(TournamentView(snapshot, None)) for snapshot in snapshots)
    return SharedList(tournaments, identity=tuple(snapshot.position for snapshot in snapshots))
