"""How much work the measures ask for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Load:
    seconds: float = 4
    games: int = 200
    moves_in_a_game: int = 70  # on average, between players who insert at random
    paced_moves_per_second: int = 200
    watchers: int = 1_000
    subscribers: int = 2_000
    held_subscribers: int = 10_000
    small_log_events: int = 100_000
    large_log_events: int = 1_000_000

    @property
    def warm_up_seconds(self) -> float:
        return self.seconds * 0.4


QUICK = Load(
    seconds=0.2,
    games=2,
    moves_in_a_game=4,
    paced_moves_per_second=20,
    watchers=5,
    subscribers=20,
    held_subscribers=40,
    small_log_events=1_000,
    large_log_events=5_000,
)
