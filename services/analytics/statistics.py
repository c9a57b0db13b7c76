"""Answers questions about games in the aggregate, and about one player's results."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from domain.actors import PlayerId
from domain.refusals import Refusal
from domain.table.events import Visibility
from projections.runner import Runner
from projections.statistics.counting import Measure
from projections.statistics.one_player_games import OnePlayerGames
from projections.statistics.reading import Counts, CountTable, Selection
from services.runtime.errors import Refused
from services.runtime.ids import is_id


class WinLossRecord(NamedTuple):
    played: int
    won: int


class Rivalry(NamedTuple):
    ahead: int = 0
    level: int = 0
    behind: int = 0


class Figures:
    """The counts for one selection of games. It reads each once, and one at a time."""

    def __init__(
        self, table: CountTable, one_player_games: OnePlayerGames, selection: Selection
    ) -> None:
        self._table = table
        self._one_player_games = one_player_games
        self._alone: dict[str, int] = {}
        self._selection = selection
        self._read: dict[tuple[str, str], Counts] = {}
        self._reading = asyncio.Lock()

    async def counts(self, measure: str, player: str = "") -> Counts:
        async with self._reading:
            if (measure, player) not in self._read:
                counts = await self._table.sum(measure, self._selection, player)
                self._read[measure, player] = counts
        return self._read[measure, player]

    async def record(self, player: str, viewer: PlayerId | None) -> WinLossRecord:
        """Against others. A private game counts only for the player's own eyes."""
        alone = await self.games_alone(player, viewer)  # first: more may be folded meanwhile
        totals: Counter[str] = Counter()
        for (visibility, what), count in (await self._own(Measure.RECORD, player)).items():
            if visibility == Visibility.PUBLIC or viewer == player:
                totals[what] += count
        alone = min(alone, totals["WON"])  # the list of games can be ahead of the counts
        return WinLossRecord(totals["PLAYED"] - alone, totals["WON"] - alone)

    async def games_alone(self, player: str, viewer: PlayerId | None) -> int:
        """Those in which the player held every seat. All of them are private."""
        if viewer != player:
            return 0
        async with self._reading:
            if player not in self._alone:
                self._alone[player] = await self._one_player_games.count(player, self._selection)
        return self._alone[player]

    async def rivalries(self, player: str, viewer: PlayerId | None) -> dict[str, Rivalry]:
        """By rival, the most often met first. A private game counts only for one of the two."""
        outcomes: dict[str, Counter[int]] = defaultdict(Counter)
        counts = await self._own(Measure.RIVALS, player)
        for (visibility, rival, outcome), count in counts.items():
            if visibility == Visibility.PUBLIC or viewer in (player, rival):
                outcomes[rival][outcome] += count
        ranked = sorted(outcomes.items(), key=lambda item: (-item[1].total(), item[0]))
        return {rival: Rivalry(met[1], met[0], met[-1]) for rival, met in ranked}

    async def _own(self, measure: Measure, player: str) -> Counts:
        return await self.counts(measure, player) if is_id(player) else Counter()


class StatisticsQueries:
    def __init__(
        self, table: CountTable, one_player_games: OnePlayerGames, runners: Sequence[Runner]
    ) -> None:
        self._table = table
        self._one_player_games = one_player_games
        self._runners = runners

    async def figures(self, selection: Selection) -> Figures:
        """First lets the projections catch up, so a game that has just ended is counted."""
        if selection.since and selection.until and selection.since > selection.until:
            raise Refused(
                Refusal.invalid("DATES_REVERSED", "Set since to a day that is not after until.")
            )
        await asyncio.gather(*(runner.freshen() for runner in self._runners))
        return Figures(self._table, self._one_player_games, selection)
