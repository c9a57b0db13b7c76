"""The enums of tournaments."""

from api.schema.common.descriptions import publish_enum
from domain.tournament.events import Format, Repeat
from domain.tournament.state import Status
from services.tournaments.snapshots import EntrantState

__all__ = ["EntrantState", "Format", "Repeat", "Status"]

publish_enum(
    Format,
    "How a tournament's games are arranged.",
    {
        Format.ROUNDS: "All play at once, for a set number of rounds.",
        Format.ARENA: "For a set time, whoever is present and free is paired again.",
    },
    name="TournamentFormat",
)
publish_enum(
    Status,
    "How far a tournament has come.",
    {
        Status.OPEN: "It has not started.",
        Status.RUNNING: "It has started. Late entrants are still welcome.",
        Status.FINISHED: "Its standings are final.",
        Status.CANCELLED: "It had fewer than two entrants at its start, or was ended before it.",
    },
    name="TournamentStatus",
)
publish_enum(
    Repeat,
    "How often a public tournament is held.",
    {Repeat.DAILY: "Every day.", Repeat.WEEKLY: "Every week."},
    name="TournamentRepeat",
)
publish_enum(
    EntrantState,
    "What an entrant is doing.",
    {
        EntrantState.WAITING: "Waiting for the start, the next round or a rival.",
        EntrantState.PLAYING: "At a table.",
        EntrantState.BYE: "Left over in this round, and given its points.",
        EntrantState.PENALTY: "Not paired until `waitsUntil`, for resigning early in an arena.",
        EntrantState.STEPPED_OUT: "Not paired until they join again.",
        EntrantState.REMOVED: "Out: removed by the host, or without an account that can play.",
        EntrantState.DONE: "The tournament has ended.",
    },
)
