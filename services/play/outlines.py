"""Games without their moves, for lists. Reading one costs the same however long the game is."""

from collections.abc import Sequence

from msgspec import DecodeError

from domain.table.aggregate import TABLE
from domain.table.outline import fold_outline
from domain.table.state import Table
from infra.eventlog.outlines import OutlineStore
from infra.time_slices import TimeSlices
from projections.commits import Commit
from projections.history import History, Step


class Outline(History[Table]):
    """A history with gaps. It has the milestones and the last command, and no board."""

    def __init__(self, game_id: str) -> None:
        super().__init__(TABLE, game_id)

    def skip_to(self, commit: Commit) -> None:
        before = self.state if self.steps else None
        self.version = commit.previous_version
        self.add(Step(commit, fold_outline(before, commit.previous_version, commit.events)))


class Outlines:
    def __init__(self, store: OutlineStore) -> None:
        self._store = store

    async def read_each(self, game_ids: Sequence[str]) -> dict[str, History[Table]]:
        """Without those that need a later release, or that the database has just lost."""
        outlines = {game_id: Outline(game_id) for game_id in game_ids}
        slices = TimeSlices()
        for record in await self._store.read(game_ids):
            if outline := outlines.get(record.stream_id):
                try:
                    outline.skip_to(Commit.from_record(record, TABLE))
                except DecodeError:
                    del outlines[record.stream_id]
            if slices.is_over:
                await slices.next()
        return {game_id: outline for game_id, outline in outlines.items() if outline.steps}
