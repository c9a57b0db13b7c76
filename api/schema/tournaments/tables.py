"""A tournament's pairings."""

from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, resolver
from api.schema.common.enums import Color
from api.schema.common.pages import PageInfo
from api.schema.play.game import Game
from api.schema.tournaments.entrants import Entrant
from api.schema.tournaments.loaders import game_at
from domain.colors import CLOCKWISE
from domain.tournament.state import PairedTable
from services.tournaments.views import TournamentView


@strawberry.type(description="An entrant at a tournament's table.")
class TournamentSeat:
    color: Color = described("Their seat in the game.")
    entrant: Entrant = described("Who it is.")
    points: int | None = described("Null while the game runs, and if it was aborted.")


@strawberry.type(description="One of a tournament's tables.")
class TournamentTable:
    view: strawberry.Private[TournamentView]
    table: strawberry.Private[PairedTable]
    number: int = described("From 1, in its round or its arena. A round's first has the leaders.")
    round: int | None = described("Null in an arena.")
    game_id: strawberry.ID = described("Its game, which opens within moments of the pairing.")
    is_playing: bool = described("Whether its result is still awaited.")

    @classmethod
    def of(cls, view: TournamentView, table: PairedTable) -> Self:
        return cls(
            view=view,
            table=table,
            number=table.index - view.snapshot.state.first_table_of_round + 1,
            round=table.round,
            game_id=strawberry.ID(table.game_id),
            is_playing=table.is_playing,
        )

    @resolver
    def seats(self) -> list[TournamentSeat]:
        """Clockwise from RED."""
        points = self.table.points
        return [
            TournamentSeat(
                color=CLOCKWISE[seat],
                entrant=Entrant.at(self.view, index),
                points=points[seat] if points else None,
            )
            for seat, index in enumerate(self.table.entrants)
        ]

    @resolver
    async def game(self, info: Info) -> Game | None:
        """Its `waitingFor` says who is holding the table up. Null until it opens, and in a private
        tournament for one who is no member.
        """
        return await game_at(info, self.view, self.table)


@strawberry.type(description="A table in a list.")
class TournamentTableEdge:
    cursor: str = described("Its place in the list.")
    node: TournamentTable = described("The table.")


@strawberry.type(description="A page of a tournament's tables.")
class TournamentTableConnection:
    edges: list[TournamentTableEdge] = described("The tables, by number.")
    page_info: PageInfo = described("How to get the next page.")
