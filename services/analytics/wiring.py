"""Builds the services that answer questions about past games."""

from projections.game_list import GameList
from projections.statistics.folding import Statistics
from services.analytics.game_reports import GameReports
from services.analytics.statistics import StatisticsQueries
from services.runtime.wiring import RuntimeServices


class AnalyticsServices:
    def __init__(self, runtime: RuntimeServices) -> None:
        storage = runtime.storage
        self.statistics = StatisticsQueries(
            storage.counts(runtime.standby),
            storage.one_player_games(runtime.standby),
            [storage.runners[projection.name] for projection in (Statistics, GameList)],
        )
        self.game_reports = GameReports(runtime.limiter, runtime.pacer)
