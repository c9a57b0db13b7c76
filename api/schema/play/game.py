"""A game, at one version, as the viewer may see it."""

from collections.abc import Awaitable, Hashable
from typing import Annotated, Self

import strawberry
from strawberry.dataloader import DataLoader

from api.context import Info
from api.schema.common.descriptions import argument, described, loaded, publish_enum, resolver
from api.schema.common.enums import BotLevel, Color, Status
from api.schema.common.events import GameEvent
from api.schema.game_types import GameState, present_state
from api.schema.play.events import present_events
from api.schema.play.seats import Presence, Seat
from api.schema.play.snapshot import GameAtVersion, GameSnapshot
from domain.table.events import OrganizerKind
from domain.table.outcome import UnratedReason, unrated_reason
from projections.ratings.withholding import Withheld
from services.play.views import Update
from services.wiring import Services

publish_enum(
    UnratedReason,
    "Why a game that was opened as rated changed no rating.",
    {
        UnratedReason.NOT_ALL_MOVED: "It finished before every player had made a move themselves.",
        UnratedReason.ABORTED: "It was aborted, so nobody was ranked.",
        UnratedReason.ENDED_EARLY: "Its tournament ended it, and ranked it as it stood.",
    },
)
publish_enum(
    Withheld,
    "Why a finished game's ratings were withheld.",
    {
        Withheld.SAME_PLAYERS: "Its players had already had ten rated games together in a week.",
        Withheld.VOIDED: "A moderator voided them.",
    },
    name="RatingsWithheld",
)


def _withheld_ratings(services: Services) -> DataLoader[str, Withheld | None]:
    return DataLoader(services.leaderboards.withheld)


@strawberry.type(description="What one seat added to the draws.")
class Contribution:
    color: Color = described("The seat.")
    digest: str = described(
        "The SHA-256, in hex, of the `entropy` text, which is itself never kept or shown."
    )


@strawberry.type(description="What a client needs to recompute every roll and shuffle.")
class Fairness:
    commitment: str = described(
        "SHA-256 of the seed's bytes, in hex, fixed when the game is created."
    )
    seed: str | None = described("In hex. Null until the game has ended.")
    entropy: list[Contribution] = described(
        "What the seated players gave on taking their seats, in that order; mixed into every draw."
    )


@strawberry.type(description="A table and its game, as it stood at `version`.")
class Game(GameAtVersion):
    @resolver
    def id(self) -> strawberry.ID:
        """Opaque, and never changes."""
        return strawberry.ID(self.view.game_id)

    @resolver
    def unrated_reason(self) -> UnratedReason | None:
        """Set if it is `rated`, has ended, and did not count."""
        return unrated_reason(self.view.table)

    @resolver
    async def ratings_withheld(self, info: Info) -> Withheld | None:
        """Set if it was finished as a game that counts, and moves no rating all the same."""
        if not (self.view.table.terms.rated and self.view.table.status is Status.FINISHED):
            return None
        return await info.context.scoped(_withheld_ratings).load(self.view.game_id)

    @resolver
    def starting_seats(self) -> list[Seat]:
        """The seats before anybody resigned or was replaced by a bot. Empty before the start."""
        start = self.view.at_start()
        return (
            [Seat.of(start.table.seat(color), start) for color in start.table.colors]
            if start
            else []
        )

    @loaded(str | None)
    def invite_code(self, info: Info) -> Awaitable[str | None] | str | None:
        """Opens the game to whoever has it. Shown to members only. A game of a lesson or a
        tournament has none.
        """
        if not self.view.is_member or self.view.table.organizer:
            return None
        game = (self.view.game_id, self.view.created_at)
        known = info.context.services.lobby.invites.known_code(game)
        return known or info.context.loaders.invite_codes.load(game)

    @resolver
    def bot_takeover(self) -> BotLevel | None:
        """The bot that plays on for somebody who leaves. Null if leaving resigns the seat."""
        return self.view.table.terms.takeover

    @resolver
    def allow_bots(self) -> bool:
        """Whether third parties' bots may take a seat."""
        return self.view.table.terms.allows_programs

    @resolver
    def rematch_of(self) -> strawberry.ID | None:
        """The earlier game whose players this table waits for."""
        rematch = self.view.table.rematch
        return strawberry.ID(rematch.of) if rematch else None

    @resolver
    def lesson_id(self) -> strawberry.ID | None:
        """The lesson that opened it."""
        return self._organizer_id(OrganizerKind.LESSON)

    @resolver
    def tournament_id(self) -> strawberry.ID | None:
        """The tournament that opened it."""
        return self._organizer_id(OrganizerKind.TOURNAMENT)

    def _organizer_id(self, kind: OrganizerKind) -> strawberry.ID | None:
        organizer = self.view.table.organizer
        return strawberry.ID(organizer.id) if organizer and organizer.kind is kind else None

    @resolver
    async def presence(self, info: Info) -> Presence:
        """Who follows the game right now. `tableUpdates` tells when it changes."""
        self.view.make_personal()  # a shared response could predate this viewer's arrival
        table_updates = info.context.services.live.table_updates
        return Presence.of(await table_updates.presence(self.view.game_id, self.view.table))

    @resolver
    def state(
        self,
        at_version: Annotated[
            int | None, argument("Gives the board after the command that holds this event.")
        ] = None,
    ) -> GameState | None:
        """The board, now or in the past. Null before the start."""
        table = self.view.table if at_version is None else self.view.table_at(at_version)
        return present_state(table) if table.play else None

    @resolver
    def snapshot(
        self,
        at_version: Annotated[
            int | None, argument("Gives the game after the command that holds this event.")
        ] = None,
    ) -> GameSnapshot:
        """The game at `version` or in the past, under an id of its own."""
        return GameSnapshot(view=self.view if at_version is None else self.view.at(at_version))

    @resolver
    def events(
        self,
        after_version: Annotated[int, argument("Leaves out this event and those before.")] = 0,
        first: Annotated[int, argument("How many to give, at most 1,000.")] = 200,
    ) -> list[GameEvent]:
        """A page of the events up to `version`, oldest first."""
        return present_events(self.view, self.view.page_of_events(after_version, first))

    @resolver
    def fairness(self) -> Fairness:
        """The proof that the draws were fixed at the start."""
        table = self.view.table
        return Fairness(
            commitment=table.commitment,
            seed=table.seed.hex() if table.seed else None,
            entropy=[
                Contribution(color=seat.color, digest=seat.entropy_digest)
                for seat in table.seats
                if seat.entropy_digest
            ],
        )

    @resolver
    def simulated(self) -> bool:
        """Whether `tablee simulate` played it."""
        return self.view.is_simulated


@strawberry.type(description="Events, and the game as it stood after the last of them.")
class GameUpdate:
    update: strawberry.Private[Update]

    @classmethod
    def of(cls, update: Update) -> Self:
        return cls(update=update)

    @property
    def identity(self) -> Hashable:
        """Subscribers whose updates have the same identity share one execution."""
        return (self.update.after, self.update.game.identity)

    @property
    def share_key(self) -> Hashable:
        return (self.update.after, self.update.game.share_key)

    @property
    def is_personal(self) -> bool:
        return self.update.game.is_personal

    def group_key(self, is_personal: bool) -> Hashable | None:
        _, view, place = self.update
        if place is None or (view.is_member and is_personal):
            return None
        return (view.position, view.is_member)

    def suits_followers_of(self, earlier: "GameUpdate", is_personal: bool) -> bool:
        """All spectators see the same. Members do until a secret or a change of seats."""
        if not earlier.update.game.is_member:
            return True
        return self.update.game.is_member and self.group_key(is_personal) is not None

    def note_followers(self, count: int) -> None:
        """Every player's delay is timed. A crowd of spectators counts once."""
        if self.update.place and self.update.game.is_member:
            self.update.place.deliveries += count

    def skip_to(self, later: "GameUpdate") -> None:
        assert self.update.place is not None
        self.update.place.skip_to(later.update.game.version)

    @resolver
    def version(self) -> int:
        """The version of `game`. Resume from it."""
        return self.update.game.version

    @resolver
    def events(self) -> list[GameEvent]:
        """What happened, oldest first."""
        after, view, _ = self.update
        return present_events(view, view.events_after(after))

    @resolver
    def game(self) -> Game:
        """The game after those events."""
        return Game(view=self.update.game)

    @resolver
    def snapshot(self) -> GameSnapshot:
        """`game.snapshot`. Select it where an update may be late, as a mutation's answer may."""
        return GameSnapshot(view=self.update.game)

    @resolver
    def changed_table(self) -> Game | None:
        """The same as `game`, but null unless an event has changed the seats, the host or the
        status. What is selected here is not sent again with every move.
        """
        after, view, _ = self.update
        return Game(view=view) if view.table_changed_after(after) else None
