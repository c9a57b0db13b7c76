"""Builds the leaderboards."""

from projections.ratings.folding import Ratings
from services.leaderboards.queries import Leaderboards
from services.runtime.wiring import RuntimeServices


def build_leaderboards(runtime: RuntimeServices) -> Leaderboards:
    storage = runtime.storage
    return Leaderboards(storage.ratings(), storage.runners[Ratings.name], runtime.bus)
