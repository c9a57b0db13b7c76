"""The starts and ends of games, by pages or live. A process reads each new one once for all."""

import re
from collections.abc import AsyncGenerator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.events import OrganizerKind
from domain.table.state import Table
from projections.game_feed import FeedFilter, FeedRow, GameFeed, Place
from projections.game_list import GameChange
from projections.history import History
from projections.runner import Runner
from services.play.games import Detail, Games
from services.play.organizers import Organizers
from services.play.views import GameView
from services.runtime.errors import Refused, require_between
from services.runtime.ids import is_id
from services.runtime.live_values import LiveValues, when_available
from services.runtime.pacing import Pacer

MAX_PER_PAGE = 100
POSITIONS_PER_STATEMENT = 10_000  # a narrow filter may have to pass many
BACKSTOP_SECONDS = 5

_EVERYTHING = FeedFilter(sees_private=True)
_CURSOR = re.compile("f([0-9a-f]{1,15})([se])-([0-9a-f]{1,15})")
_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
_LOST = Refusal(
    RefusalCode.VERSION_CONFLICT,
    "FEED_ENTRIES_LOST",
    "The database no longer has that entry. Go on from an earlier cursor, or from the beginning.",
)


class FeedEntry(NamedTuple):
    row: FeedRow
    game: GameView

    @property
    def cursor(self) -> str:
        (position, is_end), time = self.row.place, _microseconds(self.row.at)
        return f"f{position:x}{'e' if is_end else 's'}-{time:x}"


class _Tail(NamedTuple):
    """All the entries from just after one place to a later one, which has that time."""

    after: Place
    through: Place
    at: datetime | None
    rows: Sequence[FeedRow] = ()
    games: dict[str, History[Table]] | None = None
    losses: int = 0  # how often the database has gone back


class Feed:
    def __init__(
        self, feed: GameFeed, games: Games, game_list: Runner, organizers: Organizers
    ) -> None:
        self._feed = feed
        self._games = games
        self._game_list = game_list
        self._organizers = organizers
        self._scans = Pacer()
        self._tail = LiveValues(self._read_tail, backstop_seconds=BACKSTOP_SECONDS)

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        self._tail.mark_all_stale()

    def on_reset(self) -> None:
        self._tail.mark_all_stale()

    async def page(
        self, wanted: FeedFilter, after: str | None, first: int, detail: Detail
    ) -> list[FeedEntry]:
        require_between("first", first, 0, MAX_PER_PAGE)
        place = await self._place_of(after or "")
        wanted = await self._checked(wanted)
        await self._game_list.freshen()
        head, _ = await self._feed.time_at(None)
        entries: list[FeedEntry] = []
        # An empty page means the end, so it reads on past games that only a later release can read.
        while first and not entries and place < Place(head):
            entries, place = await self._entries(wanted, place, head, first, detail)
        return entries

    async def updates(
        self, wanted: FeedFilter, after: str | None
    ) -> AsyncGenerator[FeedEntry, None]:
        wanted = await self._checked(wanted)
        if after is None:
            await self._game_list.freshen()
            place = Place((await self._feed.time_at(None))[0])
        else:
            place = await self._place_of(after)
        losses = None
        with self._tail.follow(None) as tails:
            async for tail in tails:
                if losses not in (None, tail.losses):
                    raise Refused(_LOST)
                losses = tail.losses
                if wanted.tournament and _may_hold(tail, wanted.tournament, place):
                    # Its members come and go.
                    wanted = await when_available(partial(self._checked, wanted))
                while place < tail.after:  # it has come late, or is slow
                    read = partial(self._entries, wanted, place, tail.after.position, MAX_PER_PAGE)
                    entries, place = await when_available(read)
                    for entry in entries:
                        yield entry
                for entry in _entries_in(tail, wanted, place):
                    yield entry
                place = max(place, tail.through)

    async def _entries(
        self,
        wanted: FeedFilter,
        after: Place,
        head: int,
        most: int,
        detail: Detail = Detail.HISTORY,
    ) -> tuple[list[FeedEntry], Place]:
        """And how far it has read."""
        rows, reached = await self._scan(wanted, after, head, most)
        game_ids = list({row.game_id: None for row in rows})
        views = await self._games.views(game_ids, _viewer(wanted), detail)
        games = {view.game_id: view for view in views}
        return [FeedEntry(row, games[row.game_id]) for row in rows if row.game_id in games], reached

    async def _scan(
        self, wanted: FeedFilter, place: Place, head: int, most: int
    ) -> tuple[list[FeedRow], Place]:
        has_index = wanted.game_id or wanted.player
        rows: list[FeedRow] = []
        while len(rows) < most and place < Place(head):
            through = head if has_index else min(head, place.position + POSITIONS_PER_STATEMENT)
            async with self._scans.slice():
                rows += await self._feed.read(wanted, place, through, most - len(rows))
            place = rows[-1].place if len(rows) == most else Place(through)
        return rows, place

    async def _read_tail(self, _keys: list[None]) -> dict[None, _Tail]:
        old = self._tail.latest().get(None)
        head, at = await self._feed.time_at(None)
        if old is None:
            return {None: _Tail(Place(head), Place(head), at)}
        if (Place(head), at) == (old.through, old.at):
            return {None: old}
        if (await self._feed.time_at(old.through.position))[1] != old.at:
            return {None: _Tail(Place(head), Place(head), at, losses=old.losses + 1)}
        rows = await self._feed.read(_EVERYTHING, old.through, head, MAX_PER_PAGE)
        if len(rows) == MAX_PER_PAGE:  # too many to hold: each reader takes its own by pages
            return {None: _Tail(Place(head), Place(head), at, losses=old.losses)}
        histories = await self._games.readable(list({row.game_id for row in rows}))
        games = {history.stream_id: history for history in histories}
        return {None: _Tail(old.through, Place(head), at, rows, games, old.losses)}

    async def _place_of(self, cursor: str) -> Place:
        """A cursor holds its entry's time, since a database that goes back reuses positions."""
        if not cursor:
            return Place(0)
        if not (match := _CURSOR.fullmatch(cursor)):
            raise Refused(
                Refusal.invalid("INVALID_CURSOR", "Set after to the cursor of an earlier entry.")
            )
        place = Place(int(match[1], 16), match[2] == "e")
        _, at = await self._feed.time_at(place.position)
        if at is None or _microseconds(at) != int(match[3], 16):
            raise Refused(_LOST)
        return place

    async def _checked(self, wanted: FeedFilter) -> FeedFilter:
        ids = (wanted.game_id, wanted.player, wanted.tournament)
        if not all(is_id(each) for each in ids if each is not None):
            raise Refused(Refusal.invalid("INVALID_ID", "Narrow the feed by an id that was given."))
        if not (wanted.tournament and (viewer := _viewer(wanted))):
            return wanted
        tournaments = self._organizers.of(OrganizerKind.TOURNAMENT)
        role = await tournaments.role_of(wanted.tournament, viewer)
        return replace(wanted, sees_private=role is not None)


def _may_hold(tail: _Tail, tournament: str, after: Place) -> bool:
    return after < tail.after or any(row.tournament == tournament for row in tail.rows)


def _entries_in(tail: _Tail, wanted: FeedFilter, after: Place) -> list[FeedEntry]:
    games = tail.games or {}
    return [
        FeedEntry(row, GameView(games[row.game_id], _viewer(wanted)))
        for row in tail.rows
        if row.place > after and wanted.admits(row) and row.game_id in games
        if games[row.game_id].steps
    ]


def _viewer(wanted: FeedFilter) -> PlayerId | None:
    return PlayerId(wanted.viewer) if wanted.viewer else None


def _microseconds(at: datetime) -> int:
    return (at - _EPOCH) // _MICROSECOND
