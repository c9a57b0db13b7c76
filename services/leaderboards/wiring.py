"""Builds the leaderboards."""

from projections.ratings.folding import Ratings
from services.leaderboards.queries import Leaderboards
from services.runtime.wiring import RuntimeServices


def build_leaderboards(runtime: RuntimeServices) -> Leaderboards:
    return Leaderboards(runtime.storage.ratings(), runtime.storage.runners[Ratings.name])
