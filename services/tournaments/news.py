"""Tells every replica which tournament has changed. A message may be lost."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import DecodeError, json

from domain.tournament.events import EntrantJoined, TournamentCreated
from domain.tournament.state import Tournament
from infra.redis.bus import Bus
from projections.history import Step

CHANNEL = "tablee:tournaments"


class Change(NamedTuple):
    tournament_id: str
    is_public: bool
    newcomer: str | None  # its host or an entrant, to whose tournaments it is added


class TournamentNews:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._listeners: list[Callable[[Change], None]] = []
        bus.listen(CHANNEL, self)

    def listen(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def announce(self, step: Step[Tournament]) -> None:
        commit, tournament = step
        match commit.events[0]:
            case TournamentCreated(player) | EntrantJoined(player):
                change = Change(commit.stream_id, tournament.is_public, player)
            case _:
                change = Change(commit.stream_id, tournament.is_public, None)
        self._bus.publish(CHANNEL, json.encode(change))
        self._tell(change)

    def on_subscribed(self) -> None:
        """Followers read everything again every few seconds, and so find what was missed."""

    def on_message(self, message: bytes) -> None:
        try:
            change = json.decode(message, type=Change)
        except DecodeError:
            return
        self._tell(change)

    def _tell(self, change: Change) -> None:
        for listener in self._listeners:
            listener(change)
