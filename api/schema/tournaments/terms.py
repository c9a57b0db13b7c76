"""The fields of a tournament that its host has chosen."""

from collections.abc import Awaitable
from datetime import datetime

import strawberry

from api.context import Info
from api.schema.common.descriptions import loaded, resolver
from api.schema.common.enums import Visibility
from api.schema.common.players import Player
from api.schema.game_types import GameKind, GameRules, present_rules
from api.schema.tournaments.enums import Format, Repeat
from api.schema.tournaments.loaders import Loaders
from domain.tournament import state
from infra.stores.players import Profile
from services.tournaments.views import TournamentView


@strawberry.type
class TournamentTerms:
    view: strawberry.Private[TournamentView]

    @property
    def _state(self) -> state.Tournament:
        return self.view.snapshot.state

    @resolver
    async def name(self, info: Info) -> str:
        """The name that its host typed, for its members. Otherwise one made up like a player's."""
        names = await info.context.scoped(Loaders).names.load(self.view)
        return names.typed or names.generated

    @resolver
    async def has_typed_name(self, info: Info) -> bool:
        """Whether `name` is one that its host typed."""
        names = await info.context.scoped(Loaders).names.load(self.view)
        return names.typed is not None

    @loaded(str | None)
    def invite_code(self, info: Info) -> Awaitable[str | None] | None:
        """Opens a private tournament to whoever has it. Shown to its members only."""
        key = (self.view.snapshot.id, self._state.created_at)
        return info.context.loaders.invite_codes.load(key) if self.view.is_member else None

    @loaded(Player)
    def host(self, info: Info) -> Awaitable[Profile]:
        """Who opened it. They need not play."""
        return info.context.loaders.profiles.load(self._state.host)

    @resolver
    def format(self) -> Format:
        """How its games are arranged."""
        return self._state.plan.format

    @resolver
    def kind(self) -> GameKind:
        """Which game is played."""
        return GameKind[self._state.setup.options.kind]

    @resolver
    def rules(self) -> GameRules:
        """The options of all its games."""
        return present_rules(self._state.empty_table)

    @resolver
    def visibility(self) -> Visibility:
        """Who may see it, and its games."""
        return self._state.setup.terms.visibility

    @resolver
    def rated(self) -> bool:
        """Whether its games are rated, but for those that it ends as they stand."""
        return self._state.setup.terms.rated

    @resolver
    def for_bots(self) -> bool:
        """Whether it takes only bots. Otherwise it takes only people."""
        return self._state.is_for_bots

    @resolver
    def rounds(self) -> int | None:
        """How many it has. Null in an arena."""
        return self._state.plan.rounds

    @resolver
    def minutes(self) -> int | None:
        """How long an arena lasts."""
        return self._state.plan.minutes

    @resolver
    def table_size(self) -> int:
        """How many sit at a full table."""
        return self._state.setup.terms.max_players

    @resolver
    def turn_seconds(self) -> int:
        """The time for one turn or one card."""
        return self._state.setup.terms.turn_seconds

    @resolver
    def break_seconds(self) -> int:
        """The time between two rounds."""
        return self._state.plan.break_seconds

    @resolver
    def starts_at(self) -> datetime | None:
        """When it starts by itself. Null if it waits for its host."""
        return self._state.plan.starts_at

    @resolver
    def repeat(self) -> Repeat | None:
        """How often it is held. Null if no other will follow it."""
        series = self._state.plan.series
        return series.repeat if series and self._state.repeats else None

    @resolver
    def time_zone(self) -> str | None:
        """Where each of its series starts at the same time of day."""
        series = self._state.plan.series
        return series.time_zone if series else None
