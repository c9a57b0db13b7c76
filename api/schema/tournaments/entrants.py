"""A tournament's entrants, and their results."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, loaded, resolver
from api.schema.common.pages import FIRST, PageInfo
from api.schema.common.players import Player
from api.schema.tournaments.enums import EntrantState
from api.schema.tournaments.loaders import Loaders
from domain.tournament import state as rules
from domain.tournament.scoring import BYE_POINTS
from infra.stores.players import Profile
from services.runtime.errors import require_between
from services.tournaments.views import MAX_PER_PAGE, TournamentView


@strawberry.type(description="Somebody who has entered a tournament, and their place in it.")
class Entrant:
    view: strawberry.Private[TournamentView]
    entrant: strawberry.Private[rules.Entrant]
    rank: int = described(
        "One more than the number of entrants who are ahead. One who has left before the start, or"
        " was removed before playing, is not in the standings and ranks below them all."
    )
    points: int = described("Of their games and byes.")
    tie_break: float = described("The mean points of the rivals whom they have met.")
    played: int = described("Their games that have finished.")
    byes: int = described("The rounds in which they had a bye.")
    missed_turns: bool = described("Whether they are out because their seat ran out of time.")

    @classmethod
    def of(cls, view: TournamentView, entrant: rules.Entrant) -> Self:
        standings = view.snapshot.standings
        standing = standings.get(entrant.player)
        return cls(
            view=view,
            entrant=entrant,
            rank=standing.rank if standing else len(standings) + 1,
            points=entrant.points,
            tie_break=standing.tie_break if standing else 0.0,
            played=entrant.played,
            byes=len(entrant.bye_rounds),
            missed_turns=entrant.attendance is rules.Attendance.TIMED_OUT,
        )

    @classmethod
    def at(cls, view: TournamentView, index: int) -> Self:
        return cls.of(view, view.snapshot.state.entrants[index])

    @loaded(Player)
    def player(self, info: Info) -> Awaitable[Profile]:
        """Who it is."""
        return info.context.loaders.profiles.load(self.entrant.player)

    @loaded(str | None)
    def nickname(self, info: Info) -> Awaitable[str | None] | None:
        """Typed on entering a private tournament. Shown to its members only, while it is kept, and
        never across a block.
        """
        entry = (self.view, self.entrant.player)
        return info.context.scoped(Loaders).nicknames.load(entry) if self.view.is_member else None

    @resolver
    def state(self, info: Info) -> EntrantState:
        """What they are doing."""
        return self.view.snapshot.state_of(self.entrant, info.context.services.runtime.clock.now())

    @resolver
    def waits_until(self, info: Info) -> datetime | None:
        """When their PENALTY is over. No update is sent at that time."""
        now = info.context.services.runtime.clock.now()
        is_held = self.view.snapshot.state_of(self.entrant, now) is EntrantState.PENALTY
        return self.entrant.free_since if is_held else None

    @resolver
    def game_id(self) -> strawberry.ID | None:
        """Their running game, once its table is open."""
        table = self.view.snapshot.open_table_of(self.entrant)
        return strawberry.ID(table.game_id) if table else None

    @resolver
    def results(
        self,
        first: Annotated[int, FIRST] = 20,
        skip: Annotated[int, argument("How many of the newest to leave out.")] = 0,
    ) -> list["TournamentGameResult"]:
        """Their games and byes, newest first."""
        require_between("first", first, 0, MAX_PER_PAGE)
        require_between("skip", skip, 0, 2**31 - 1)
        results = self.view.snapshot.results_of(self.entrant, slice(skip, skip + first))
        return [TournamentGameResult.of(self, result) for result in results]


@strawberry.type(description="One entrant's game, or their bye.")
class TournamentGameResult:
    view: strawberry.Private[TournamentView]
    rival_indexes: strawberry.Private[list[int]]
    round: int | None = described("Null in an arena.")
    game_id: strawberry.ID | None = described("Null for a bye.")
    points: int | None = described("Null while the game runs, and if it was aborted.")
    is_playing: bool = described("Whether the game is still running.")

    @classmethod
    def of(cls, owner: Entrant, result: rules.PairedTable | int) -> Self:
        view, index = owner.view, owner.entrant.index
        if isinstance(result, int):
            return cls(
                view=view,
                rival_indexes=[],
                round=result,
                game_id=None,
                points=BYE_POINTS,
                is_playing=False,
            )
        return cls(
            view=view,
            rival_indexes=[rival for rival in result.entrants if rival != index],
            round=result.round,
            game_id=strawberry.ID(result.game_id),
            points=result.points[result.entrants.index(index)] if result.points else None,
            is_playing=result.is_playing,
        )

    @resolver
    def rivals(self) -> list[Entrant]:
        """The others at the table."""
        return [Entrant.at(self.view, index) for index in self.rival_indexes]


@strawberry.type(description="An entrant in the standings.")
class EntrantEdge:
    cursor: str = described("Its place in the list, as the standings now are.")
    node: Entrant = described("The entrant.")


@strawberry.type(description="A page of a tournament's standings.")
class EntrantConnection:
    edges: list[EntrantEdge] = described("The entrants, best first.")
    page_info: PageInfo = described("How to get the next page.")
