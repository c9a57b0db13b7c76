"""The events that all games share."""

from datetime import datetime

from api.context import Info
from api.schema.common.descriptions import resolver
from api.schema.common.enums import AbortReason, Color, FinishReason
from api.schema.common.events import GameEvent, from_event, shows
from api.schema.common.players import Player, load_player
from domain.colors import clockwise
from domain.table import events


@shows(events.GameCreated, "The table was opened. Always the first event.")
class GameCreated(GameEvent):
    pass


@shows(
    events.RulesPinned,
    "Follows `GameCreated` in a game that needs more than the first release. It needs no handling.",
)
class RulesPinned(GameEvent):
    table_rules_version: int = from_event(
        "The version of the table's rules that the game is played under.", "table_rules_version"
    )


@shows(events.SeatTaken, "A player sat down.")
class SeatTaken(GameEvent):
    color: Color = from_event("The seat.", "color")

    @resolver
    async def player(self, info: Info) -> Player:
        """Who took it."""
        return await load_player(info, self.event.player)


@shows(events.SeatFreed, "A player left before the start, or was removed.")
class SeatFreed(GameEvent):
    color: Color = from_event("The seat.", "color")
    removed: bool = from_event("Whether the host removed them.", "removed")


@shows(events.BotTookOver, "A player left after the start, and a bot plays on in their seat.")
class BotTookOver(GameEvent):
    color: Color = from_event("The seat.", "color")

    @resolver
    async def player(self, info: Info) -> Player:
        """The bot."""
        return await load_player(info, self.event.player)


@shows(events.SeatMoved, "In a lesson, a pupil plays on from another device.")
class SeatMoved(GameEvent):
    color: Color = from_event("The seat.", "color")


@shows(events.HostChanged, "The host left, and the role passed on.")
class HostChanged(GameEvent):
    @resolver
    async def host(self, info: Info) -> Player:
        """The new host."""
        return await load_player(info, self.event.host)


@shows(events.GameStarted, "Play began. `Game.state` at this version is the opening board.")
class GameStarted(GameEvent):
    pass


@shows(events.PlayerResigned, "A player left after the start.")
class PlayerResigned(GameEvent):
    color: Color = from_event("The seat.", "color")


@shows(events.TurnTimedOut, "A seat ran out of time. The move played for it follows.")
class TurnTimedOut(GameEvent):
    color: Color = from_event("The seat.", "color")


@shows(events.ClockExtended, "The server was away, and gave the running clock its time back.")
class ClockExtended(GameEvent):
    deadline: datetime = from_event("When it now runs out.", "deadline")


@shows(events.GamePaused, "The host stopped play and the clock.")
class GamePaused(GameEvent):
    pass


@shows(
    events.GameResumed, "Play goes on, with a fresh clock: the host said so, or only bots remain."
)
class GameResumed(GameEvent):
    pass


@shows(events.GameAborted, "The game ended without ranks. Nothing follows.")
class GameAborted(GameEvent):
    abort_reason: AbortReason = from_event("Why.", "reason")


@shows(events.GameFinished, "The game ended with ranks. Nothing follows.")
class GameFinished(GameEvent):
    finish_reason: FinishReason = from_event("Why.", "reason")

    @resolver
    def winners(self) -> list[Color]:
        """The seats that rank first."""
        return list(clockwise([color for color, rank in self.event.ranks.items() if rank == 1]))


TABLE_EVENTS: tuple[type[GameEvent], ...] = (
    GameCreated,
    RulesPinned,
    SeatTaken,
    SeatFreed,
    BotTookOver,
    SeatMoved,
    HostChanged,
    GameStarted,
    PlayerResigned,
    TurnTimedOut,
    ClockExtended,
    GamePaused,
    GameResumed,
    GameAborted,
    GameFinished,
)
