"""A tournament at one version, with what is worked out from it once for all its viewers."""

from collections.abc import Hashable
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from domain.tournament.events import Standing
from domain.tournament.scoring import standings
from domain.tournament.state import Attendance, Entrant, PairedTable, Tournament
from projections.history import Step


class EntrantState(StrEnum):
    WAITING = "WAITING"
    PLAYING = "PLAYING"
    BYE = "BYE"
    PENALTY = "PENALTY"
    STEPPED_OUT = "STEPPED_OUT"
    REMOVED = "REMOVED"
    DONE = "DONE"


class Snapshot:
    def __init__(self, step: Step[Tournament]) -> None:
        commit, self.state = step
        self.id, self.version, self.at = commit.stream_id, commit.version, commit.at
        # With the time, since a version can come twice if the database has gone back.
        self.position: Hashable = (self.id, self.version, self.at)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and other.position == self.position

    def __hash__(self) -> int:
        return hash(self.position)

    @cached_property
    def entrants(self) -> dict[str | None, Entrant]:
        return {entrant.player: entrant for entrant in self.state.entrants}

    @cached_property
    def entrant_count(self) -> int:
        return sum(entrant.is_listed for entrant in self.state.entrants)

    @cached_property
    def active_count(self) -> int:
        return len(self.state.still_in)

    @cached_property
    def byes(self) -> list[Entrant]:
        return [each for each in self.state.entrants if self.state.round in each.bye_rounds]

    @cached_property
    def standings(self) -> dict[str | None, Standing]:
        """Best first."""
        return {standing.player: standing for standing in standings(self.state)}

    @cached_property
    def running_tables(self) -> list[PairedTable]:
        return self.state.running_tables

    @cached_property
    def current_tables(self) -> list[PairedTable]:
        """All of this round's, or those that run in an arena."""
        tables = self.state.tables
        if self.state.is_arena:
            return self.running_tables
        return [tables[index] for index in range(self.state.first_table_of_round, len(tables))]

    @cached_property
    def leading_table(self) -> PairedTable | None:
        """That of the best placed entrant who is playing."""
        tables = (self.open_table_of(self.entrants[player]) for player in self.standings)
        return next(filter(None, tables), None)

    def open_table_of(self, entrant: Entrant) -> PairedTable | None:
        if entrant.table is None or entrant.table >= self.state.tables_opened:
            return None
        return self.state.tables[entrant.table]

    def results_of(self, entrant: Entrant, page: slice) -> list[PairedTable | int]:
        """Their tables, and the rounds of their byes, newest first."""
        tables = self.state.tables
        if not entrant.bye_rounds:  # as in an arena, where one may have thousands
            return [tables[entrant.tables[at]] for at in range(len(entrant.tables))[::-1][page]]
        results: list[PairedTable | int] = [tables[index] for index in entrant.tables]
        return sorted([*results, *entrant.bye_rounds], key=_round_of, reverse=True)[page]

    def has_member(self, player: str | None) -> bool:
        entrant = self.entrants.get(player)
        return player == self.state.host or (entrant is not None and entrant.is_member)

    def knows(self, player: str | None) -> bool:
        """Without its code. One who has left or been removed can still see that they have."""
        return player == self.state.host or player in self.entrants

    def state_of(self, entrant: Entrant, now: datetime) -> EntrantState:
        if entrant.attendance in (Attendance.REMOVED, Attendance.DROPPED):
            return EntrantState.REMOVED
        if self.state.has_ended:
            return EntrantState.DONE
        if not entrant.is_in:
            return EntrantState.STEPPED_OUT
        if entrant.table is not None:
            return EntrantState.PLAYING
        if self.state.round in entrant.bye_rounds:
            return EntrantState.BYE
        is_held = entrant.early_resignations and entrant.free_since > max(now, self.at)
        return EntrantState.PENALTY if is_held else EntrantState.WAITING


def _round_of(result: PairedTable | int) -> int:
    return result if isinstance(result, int) else result.round or 0
