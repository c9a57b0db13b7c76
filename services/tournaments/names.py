"""A tournament's typed name and nicknames. Only members see them, and none passes a block."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.actors import PlayerId
from infra.postgres.database import Database
from infra.stores.blocks import BlockStore
from infra.stores.entrants import EntrantStore
from infra.stores.tournaments import Names, TournamentStore
from services.tournaments.snapshots import Snapshot
from services.tournaments.views import TournamentView


class _Typed(NamedTuple):
    view: TournamentView
    author: PlayerId
    text: str | None


class TournamentNames:
    """It reads who the viewer is only if a block makes that matter, as it stops sharing."""

    def __init__(self, database: Database) -> None:
        self._store = TournamentStore(database)
        self._entrants = EntrantStore(database)
        self._blocks = BlockStore(database)

    async def of_tournaments(self, views: Sequence[TournamentView]) -> list[Names]:
        names = await self._store.names([view.snapshot.id for view in views])
        typed = await self._readable(
            [
                _Typed(view, view.snapshot.state.host, each.typed)
                for view, each in zip(views, names, strict=True)
            ]
        )
        return [Names(each.generated, text) for each, text in zip(names, typed, strict=True)]

    async def of_entrants(
        self, entrants: Sequence[tuple[TournamentView, PlayerId]]
    ) -> list[str | None]:
        texts = await self._entrants.nicknames([(view.snapshot.id, who) for view, who in entrants])
        return await self._readable(
            [_Typed(*entrant, text) for entrant, text in zip(entrants, texts, strict=True)]
        )

    async def of_seat(
        self, snapshot: Snapshot, player: PlayerId, reader: Callable[[], PlayerId | None]
    ) -> str | None:
        """A game's spectators share one view of it, so what one of them may not read, none does."""
        (text,) = await self._entrants.nicknames([(snapshot.id, player)])
        blocked = await self._blocks.blocked_with(player) if text else frozenset()
        is_withheld = any(map(snapshot.has_member, blocked)) and reader() in {None, *blocked}
        return None if is_withheld else text

    async def _readable(self, texts: Sequence[_Typed]) -> list[str | None]:
        blocks = await self._blocks.blocked_with_each(
            {author for view, author, text in texts if text and view.is_member}
        )

        def may_read(view: TournamentView, author: PlayerId) -> bool:
            blocked = blocks[author]
            return not (any(map(view.snapshot.has_member, blocked)) and view.player in blocked)

        return [
            text if text and view.is_member and may_read(view, author) else None
            for view, author, text in texts
        ]
