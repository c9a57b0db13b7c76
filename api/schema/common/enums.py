"""The enums that all games share."""

from typing import Annotated, Any

import strawberry

from api.schema.common.descriptions import publish_enum
from domain.actors import BotLevel
from domain.colors import Color
from domain.table.events import AbortReason, FinishReason, Visibility
from domain.table.state import Status
from services.play.lost_seats import SeatLoss

__all__ = [
    "AbortReason",
    "BotLevel",
    "Color",
    "FinishReason",
    "Phase",
    "SeatLoss",
    "Status",
    "Visibility",
]

publish_enum(
    Color,
    "A seat. Play goes round in this order.",
    {
        Color.RED: "The first seat.",
        Color.YELLOW: "The second seat.",
        Color.GREEN: "The third seat.",
        Color.BLUE: "The fourth seat.",
    },
)
publish_enum(
    Status,
    "How far a game has come.",
    {
        Status.OPEN: "Waiting for players and for the start.",
        Status.PLAYING: "Under way.",
        Status.FINISHED: "Ended, with ranks.",
        Status.ABORTED: "Ended, with a reason and no ranks.",
    },
    name="GameStatus",
)
publish_enum(
    Visibility,
    "Who may see a game.",
    {
        Visibility.PUBLIC: "Anybody, even without signing in.",
        Visibility.PRIVATE: "Its members, and whoever gives its invite code.",
    },
)
publish_enum(
    SeatLoss,
    "Why a player no longer has their seat. Each is a refusal's `reason` too.",
    {
        SeatLoss.REMOVED_BY_HOST: "The host freed it before the start.",
        SeatLoss.REPLACED_BY_BOT: "They left or ran out of time, and a bot took it over.",
        SeatLoss.MOVED_TO_ANOTHER_DEVICE: "In a lesson, their pupil plays on from another device.",
    },
)
publish_enum(
    FinishReason,
    "Why a game finished.",
    {
        FinishReason.PLAYED_OUT: "It reached the end that its rules give.",
        FinishReason.ONE_SEAT_LEFT: "All the other seats resigned.",
        FinishReason.ROUND_LIMIT: "It reached 200 rounds, and was ranked as it stood.",
        FinishReason.ENDED_BY_HOST: "The host ended it early, and it was ranked as it stood.",
    },
)
publish_enum(
    AbortReason,
    "Why a game was aborted.",
    {
        AbortReason.DESERTED: "Everybody left the table.",
        AbortReason.GAME_MASTER_LEFT: "The game master left.",
        AbortReason.IDLE: "Nothing happened at the table for too long.",
        AbortReason.OPERATOR: "The server's operator ended it.",
        AbortReason.MATERIAL_ERASED: "The owner of its pack deleted their account.",
    },
)
publish_enum(
    BotLevel,
    "How well a bot plays.",
    {
        BotLevel.EASY: "Makes mistakes on purpose, so that a small child can win.",
        BotLevel.MEDIUM: "Plays sensibly.",
        BotLevel.HARD: "Plays to win.",
    },
)


# The games add their values to this enum, so it is built after them. Resolvers return a name.
Phase: Any = Annotated["Phase", strawberry.lazy("api.schema.game_types")]
SHARED_PHASES = {"OVER": "Nothing: the game has ended."}
