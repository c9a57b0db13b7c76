"""Builds the services that answer questions about past games."""

from projections.statistics.folding import Statistics
from services.analytics.game_reports import GameReports
from services.analytics.statistics import StatisticsQueries
from services.runtime.wiring import RuntimeServices


class AnalyticsServices:
    def __init__(self, runtime: RuntimeServices) -> None:
        counts = runtime.storage.counts(runtime.standby)
        self.statistics = StatisticsQueries(counts, runtime.storage.runners[Statistics.name])
        self.game_reports = GameReports(runtime.limiter, runtime.pacer)
