"""Refusals for a command that comes too early or too late in a game's life."""

from domain.refusals import Refusal
from domain.table.state import Status, Table

GAME_ENDED = Refusal.wrong_phase("GAME_ENDED", "This game has ended. Create or join another.")


def require_open(table: Table) -> Refusal | None:
    if table.status is Status.PLAYING:
        return Refusal.wrong_phase(
            "GAME_STARTED", "This game has started. Play or watch it, or join another."
        )
    return GAME_ENDED if table.has_ended else None


def require_started(table: Table) -> Refusal | None:
    if table.status is Status.OPEN:
        return Refusal.wrong_phase(
            "GAME_NOT_STARTED", "This game has not started. Wait for the host to start it."
        )
    return GAME_ENDED if table.has_ended else None
