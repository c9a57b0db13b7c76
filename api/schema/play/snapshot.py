"""One version of a game, which a normalising cache keeps apart from the others."""

from collections.abc import Awaitable
from datetime import datetime

import strawberry

from api.context import Info
from api.schema.common.descriptions import loaded, resolver
from api.schema.common.enums import AbortReason, Color, Status, Visibility
from api.schema.common.players import Player
from api.schema.game_types import GameKind, GameRules, GameState, present_rules, present_state
from api.schema.play.seats import Seat
from domain.table.timing import on_last_chance
from infra.stores.players import Profile
from services.play.views import GameView


@strawberry.type
class GameAtVersion:
    """The fields that Game and GameSnapshot share."""

    view: strawberry.Private[GameView]

    @resolver
    def version(self) -> int:
        """The number of events so far. Discard a Game with a lower one."""
        return self.view.version

    @resolver
    def kind(self) -> GameKind:
        """Which game it is."""
        return GameKind[self.view.table.options.kind]

    @resolver
    def status(self) -> Status:
        """How far it has come."""
        return self.view.table.status

    @resolver
    def abort_reason(self) -> AbortReason | None:
        """Why it was aborted, if it was."""
        return self.view.table.abort_reason

    @resolver
    def visibility(self) -> Visibility:
        """Who may see it."""
        return self.view.table.terms.visibility

    @resolver
    def rated(self) -> bool:
        """Whether it was opened as a rated game."""
        return self.view.table.terms.rated

    @resolver
    def rules(self) -> GameRules:
        """The options that the table chose."""
        return present_rules(self.view.table)

    @resolver
    def turn_seconds(self) -> int:
        """The time for one turn or one card. 0 is no clock."""
        return self.view.table.terms.turn_seconds

    @loaded(Player | None)
    def host(self, info: Info) -> Awaitable[Profile] | None:
        """Who may start the game. Null at a table without a host."""
        host = self.view.table.host
        return info.context.loaders.profiles.load(host) if host else None

    @resolver
    def max_players(self) -> int:
        """How many seats may be taken."""
        return self.view.table.terms.max_players

    @resolver
    def seats(self) -> list[Seat]:
        """The seats that are taken, in the order of play."""
        table = self.view.table
        return [Seat.of(table.seat(color), self.view) for color in table.colors]

    @resolver
    def my_colors(self) -> list[Color]:
        """The seats that the viewer plays: several on a shared device."""
        return list(self.view.table.colors_of(self.view.member))

    @resolver
    def waiting_for(self) -> list[Color]:
        """The seats that may act now."""
        return list(self.view.table.waiting_for)

    @resolver
    def deadline(self) -> datetime | None:
        """When the turn times out. Null while no clock is running."""
        return self.view.table.deadline

    @resolver
    def last_chance(self) -> list[Color]:
        """The seats that are lost if they miss one more turn on the clock."""
        return on_last_chance(self.view.table)

    @resolver
    def paused(self) -> bool:
        """Whether the host has stopped play and the clock."""
        return self.view.table.is_paused

    @resolver
    def created_at(self) -> datetime:
        """When the table was opened."""
        return self.view.created_at

    @resolver
    def started_at(self) -> datetime | None:
        """When play began."""
        return self.view.started_at

    @resolver
    def ended_at(self) -> datetime | None:
        """When it was finished or aborted."""
        return self.view.ended_at

    @resolver
    def seeded(self) -> bool:
        """Whether its host chose the seed, and so could know every draw. Tell the players."""
        return self.view.table.terms.seeded


@strawberry.type(
    description="A game at one version. Unlike a Game, it never replaces a later one in a cache."
)
class GameSnapshot(GameAtVersion):
    @resolver
    def id(self) -> strawberry.ID:
        """Opaque. For one viewer, two with the same id show the same. A version gets another id as
        the game goes on, since later moves may reveal its secrets.
        """
        return strawberry.ID(self.view.snapshot_id)

    @resolver
    def game_id(self) -> strawberry.ID:
        """The id of the Game."""
        return strawberry.ID(self.view.game_id)

    @resolver
    def state(self) -> GameState | None:
        """The board. Null before the start."""
        return present_state(self.view.table) if self.view.table.play else None
