"""Answers questions about ratings."""

import re
from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from domain.refusals import Refusal
from infra.redis.bus import Bus
from projections.ratings.reading import TOP, Change, Leaderboard, RatingTables, SortKey, Standing
from projections.ratings.skill import STARTING_RATING
from projections.ratings.standings import ALL_TIME
from projections.ratings.withholding import Withheld
from projections.runner import Runner
from services.runtime.errors import Refused, require_between
from services.runtime.ids import is_id
from services.runtime.live_values import LiveValues
from services.runtime.projection_news import on_advance_anywhere

MAX_PER_PAGE = 100
SPACING_SECONDS = 1.0
BACKSTOP_SECONDS = 5.0  # bans and erasures change a board too, and are not in the feed

_SEASON = re.compile("[0-9]{4}-(0[1-9]|1[0-2])")
_CURSOR = re.compile("(-?[0-9]{1,9})~(.*)")


class StandingsPage(NamedTuple):
    standings: dict[str, Standing]  # by cursor
    has_more: bool


def board_of(pool: str, season: str | None) -> Leaderboard:
    if season is not None and not _SEASON.fullmatch(season):
        raise Refused(
            Refusal.invalid("INVALID_SEASON", "Give season as a year and a month, like 2027-03.")
        )
    return Leaderboard(pool, season or ALL_TIME)


class Leaderboards:
    """Every read first lets the projection catch up, so a game that has just ended is counted."""

    def __init__(self, tables: RatingTables, runner: Runner, bus: Bus) -> None:
        self._tables = tables
        self._runner = runner
        self._tops = LiveValues(
            self._read_tops, backstop_seconds=BACKSTOP_SECONDS, spacing_seconds=SPACING_SECONDS
        )
        on_advance_anywhere(runner, bus, self._tops.mark_all_stale)

    async def page(self, board: Leaderboard, first: int, after: str | None) -> StandingsPage:
        require_between("first", first, 0, MAX_PER_PAGE)
        below = TOP if after is None else _place_of(after)
        await self._runner.freshen()
        rows = await self._tables.page(board, below, first + 1)
        standings = {f"{row.skill.rating}~{row.player}": row for row in rows[:first]}
        return StandingsPage(standings, has_more=len(rows) > first)

    async def updates(
        self, board: Leaderboard, first: int
    ) -> AsyncGenerator[tuple[Standing, ...], None]:
        require_between("first", first, 0, MAX_PER_PAGE)
        sent = None
        with self._tops.follow(board) as tops:
            async for top in tops:
                if top[:first] != sent:
                    yield (sent := top[:first])

    async def standing(self, board: Leaderboard, player: str) -> Standing | None:
        await self._runner.freshen()
        return await self._tables.standing(board, player) if is_id(player) else None

    async def rating_of(self, player: str, pool: str) -> int:
        standing = await self._tables.standing(Leaderboard(pool), player)
        return standing.skill.rating if standing else STARTING_RATING

    async def history(self, player: str, pool: str, first: int) -> list[Change]:
        require_between("first", first, 0, 10 * MAX_PER_PAGE)
        await self._runner.freshen()
        return await self._tables.history(player, pool, first) if is_id(player) else []

    async def changes(self, seats: Sequence[tuple[str, str]]) -> list[Change | None]:
        """For each game and player."""
        await self._runner.freshen()
        found = await self._tables.changes_in([game_id for game_id, _ in seats])
        by_seat = {(change.game_id, change.player): change for change in found}
        return [by_seat.get(seat) for seat in seats]

    async def withheld(self, game_ids: Sequence[str]) -> list[Withheld | None]:
        await self._runner.freshen()
        found = await self._tables.withheld_among(game_ids)
        return [found.get(game_id) for game_id in game_ids]

    async def seasons(self, pool: str) -> list[str]:
        await self._runner.freshen()
        return await self._tables.seasons(pool)

    async def _read_tops(
        self, boards: list[Leaderboard]
    ) -> dict[Leaderboard, tuple[Standing, ...]]:
        await self._runner.freshen()
        # A caller may name any month, so those without a game must take no statement.
        pools = {board.pool for board in boards if board.season != ALL_TIME}
        seasons = {pool: await self._tables.seasons(pool) for pool in pools}
        return {
            board: tuple(await self._tables.page(board, TOP, MAX_PER_PAGE))
            if board.season == ALL_TIME or board.season in seasons[board.pool]
            else ()
            for board in boards
        }


def _place_of(cursor: str) -> SortKey:
    parts = _CURSOR.fullmatch(cursor)
    if parts is None or not is_id(parts[2]):
        raise Refused(
            Refusal.invalid("INVALID_CURSOR", "Set after to a cursor from an earlier page.")
        )
    return SortKey(int(parts[1]), parts[2])
