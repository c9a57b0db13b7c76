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
    idle_games: int = 1_000
    idle_seconds: float = 15
    seconds_between_moves: float = 3
    moves_in_a_trial: int = 2  # at each table of the evening
    visitors_per_table: int = 3  # as many as sit at it
    first_tables: int = 20
    most_tables: int = 3_000  # with their visitors, nearly a process's 20,000 sockets
    evening_seconds: float = 110  # after which no further trial begins
    small_log_events: int = 100_000
    large_log_events: int = 1_000_000

    @property
    def warm_up_seconds(self) -> float:
        return self.seconds * 0.4

    def sockets(self, measure: str) -> int:
        """About the most that it has open."""
        return {
            "held": self.held_subscribers,
            "evening": self.most_tables * (3 + self.visitors_per_table),
            "idle": 4 * self.idle_games,
        }.get(measure, max(self.subscribers, self.watchers, 4 * self.games))


QUICK = Load(
    seconds=0.2,
    games=2,
    moves_in_a_game=4,
    paced_moves_per_second=20,
    watchers=5,
    subscribers=20,
    held_subscribers=40,
    idle_games=2,
    idle_seconds=0.3,
    seconds_between_moves=0.1,
    first_tables=2,
    most_tables=3,
    small_log_events=1_000,
    large_log_events=5_000,
)
