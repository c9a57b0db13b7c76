"""Opens and directs the tables of lessons and tournaments. Any call here is safe to repeat."""

from collections.abc import Sequence
from functools import partial

from domain.actors import BotLevel, Matchmaker, PlayerId
from domain.refusals import Refusal
from domain.table.commands import Create
from domain.table.events import Organizer
from domain.table.organized import (
    AnySetup,
    Directive,
    Sitter,
    TableSetup,
    decide_directive,
    decide_organized,
)
from domain.table.state import Table
from infra.stores.organized_games import OrganizedGameStore
from projections.commits import Commit
from projections.history import History
from services.lobby.creation import TableCreation
from services.play.materials import Materials
from services.runtime.errors import NO_SUCH_GAME
from services.streams.committer import Committed, Committer, Decision


class OrganizedTables:
    def __init__(
        self,
        creation: TableCreation,
        committer: Committer[Table],
        materials: Materials,
        store: OrganizedGameStore,
    ) -> None:
        self._creation = creation
        self._committer = committer
        self._materials = materials
        self._store = store

    def id_of(self, organizer: Organizer, key: str) -> str:
        """The game that `open` gives for that key."""
        return self._creation.game_id_for(f"{organizer.kind}:{organizer.id}:{key}".encode())

    async def prepare(self, command: Create, owner: PlayerId) -> AnySetup | Refusal:
        """Checks that such a table can open, and keeps the owner's material as it is now."""
        created = await self._creation.reserve(command, owner)
        if isinstance(created, Refusal):
            return created
        return TableSetup(created.options, created.terms, created.material)

    async def open(
        self,
        organizer: Organizer,
        key: str,
        setup: AnySetup,
        sitters: Sequence[Sitter | BotLevel],
        host: PlayerId | None = None,
    ) -> Committed[Table] | Refusal:
        """Seats and starts the table of that key, unless it exists."""
        game_id, command = self.id_of(organizer, key), setup.command(organizer, len(sitters))

        async def decide(history: History[Table]) -> Decision | Commit | Refusal:
            if history.steps:
                return history.steps[0].commit
            material = await self._materials.of(setup.material, setup.options)
            events = self._creation.opening(
                command, material, partial(decide_organized, command, host, sitters)
            )
            if isinstance(events, Refusal):
                return events
            await self._store.add(game_id)  # first, so that no game ends unreported
            return Decision(Matchmaker(), events)

        return await self._committer.commit(game_id, decide)

    async def direct(
        self, game_id: str, directive: Directive, expected_version: int | None = None
    ) -> Committed[Table] | Refusal:
        """Does nothing if the game is no longer at `expected_version`, as after a second tap."""

        async def decide(history: History[Table]) -> Decision | Commit | Refusal:
            if not history.steps or history.state.organizer is None:
                return NO_SUCH_GAME
            table, last = history.state, history.steps[-1].commit
            if expected_version not in (None, table.version):
                return last
            events = decide_directive(table, directive, await self._materials.pinned_by(table))
            if isinstance(events, Refusal):
                return events
            return Decision(Matchmaker(), events) if events else last

        return await self._committer.commit(game_id, decide)
