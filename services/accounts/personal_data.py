"""Hands over all that is held on a player, as JSON, holding one pack or game at a time."""

import asyncio
import mmap
from base64 import b64encode
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from typing import TypeVar

from msgspec import DecodeError, Raw

from domain.actors import PlayerId
from domain.table.aggregate import TABLE
from domain.table.state import Table
from infra.errors import Unavailable
from infra.eventlog.stream_pages import StreamPages
from projections.commits import Commit
from projections.game_list import GameFilter
from projections.history import History
from services.accounts.stores import PlayerDataStores
from services.packs.blanking import own_words
from services.play.games import Games
from services.play.views import GameView
from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.json_chunks import Chunks, in_pieces, json_array, json_items, json_object
from services.runtime.pacing import Pacer
from services.runtime.rate_limits import DOWNLOADS, Caller, RateLimiter

T = TypeVar("T")

AT_ONCE, AT_ONCE_PER_ADDRESS = 64, 8  # a slow client keeps its place for minutes
PER_SLICE = 50  # commands or events
LARGE_BYTES = 1024 * 1024


class PersonalData:
    def __init__(
        self,
        stores: PlayerDataStores,
        games: Games,
        streams: StreamPages,
        limiter: RateLimiter,
        pacer: Pacer,
    ) -> None:
        self._stores = stores
        self._games = games
        self._streams = streams
        self._limiter = limiter
        self._pacer = pacer
        self._slots = ConcurrencyLimit(AT_ONCE, AT_ONCE_PER_ADDRESS)
        self._holding_a_large_one = asyncio.Lock()

    @asynccontextmanager
    async def of(self, player: PlayerId, address: str) -> AsyncIterator[Chunks]:
        """Any refusal comes on entering, before the first chunk."""
        async with (
            self._limiter.spending(DOWNLOADS, Caller(player, address)),
            self._slots.taken_by(address),
            aclosing(self._record(player, {})) as chunks,
        ):
            yield chunks

    async def in_base64(self, player: PlayerId, address: str, longest: int) -> str | None:
        """The whole of it, or None if that would be longer."""
        # Mapped memory is taken as it is written, is never copied to grow, and is all given back.
        with mmap.mmap(-1, longest) as text:
            async with self.of(player, address) as chunks, AsyncExitStack() as turn:
                async for piece in in_pieces(chunks):
                    encoded = b64encode(piece)
                    length = text.tell() + len(encoded)
                    if length > longest:
                        return None
                    if text.tell() <= LARGE_BYTES < length:
                        await turn.enter_async_context(self._holding_a_large_one)
                    text.write(encoded)
                with memoryview(text) as whole:
                    return str(whole[: text.tell()], "ascii")

    async def has_games_or_uploads(self, player: PlayerId) -> bool:
        async for _ in self._games.ids(player, GameFilter(member=player)):
            return True
        stores = self._stores
        return bool(
            await stores.materials.owned_by(player) or await stores.pictures.owned_by(player)
        )

    async def _record(self, player: PlayerId, heading: Mapping[str, object]) -> Chunks:
        stores = self._stores
        ticket = await stores.tickets.read(player)
        fields = {
            **heading,
            "id": player,
            "account": await stores.players.account_details(player),
            "tokens_expire_at": await stores.tokens.expiries(player),
            "app_tokens": await stores.app_tokens.owned_by(player),
            "bots": json_array(self._bots(player)),
            "blocked_players": await stores.blocks.blocked_by(player),
            "quick_match": ticket and {"since": ticket.created_at, "for": Raw(ticket.queue)},
            "typed_texts": json_array(
                json_items(texts) async for texts in stores.typed_texts.of_player(player)
            ),
            "packs": json_array(self._packs(player)),
            "pack_links": {
                entry.id: entry.link_code
                for entry in await stores.materials.entries(player)
                if entry.link_code
            },
            "pictures": json_array(self._pictures(player)),
            "rating_changes": await stores.ratings.history(player, None, None),
            "games": json_array(self._played(player)),
        }
        for holder in stores.holders:
            fields |= await holder.personal_data(player)
        async for chunk in json_object(fields):
            yield chunk

    async def _bots(self, player: PlayerId) -> AsyncIterator[Chunks]:
        for bot in await self._stores.bots.owned_by(player):
            yield self._record(PlayerId(bot.player_id), {"label": bot.label})

    async def _packs(self, player: PlayerId) -> AsyncIterator[Raw]:
        for content_hash in await self._stores.materials.owned_by(player):
            async with self._pacer.slice():  # so that one pack is decoded at a time
                stored = await self._stores.materials.owned_content(player, content_hash)
                words = await asyncio.to_thread(own_words, stored) if stored else None
                del stored
            if words is not None:
                yield words

    async def _pictures(self, player: PlayerId) -> AsyncIterator[object]:
        for picture_id in await self._stores.pictures.owned_by(player):
            async with self._pacer.slice():
                file = await self._stores.pictures.file(picture_id)
            if file:
                yield {"id": picture_id, "media_type": file.media_type, "base64": file.content}

    async def _played(self, player: PlayerId) -> AsyncIterator[Chunks]:
        async for game_id in self._games.ids(player, GameFilter(ever_member=player)):
            history = await self._history(game_id)
            # A game that they have left stops where they left it.
            theirs = (table for _, table in reversed(history.steps) if table.has_member(player))
            if (last := next(theirs, None)) is None:
                continue  # the database has lost it since it was listed
            view = GameView(history, player, last.version, now=last)
            events = json_array(self._events(view))
            yield json_object(
                {"id": game_id, "my_colors": last.colors_of(player), "events": events}
            )

    async def _history(self, game_id: str) -> History[Table]:
        """Read past the cache, where it would push out the games that are being played."""
        history = History(TABLE, game_id)
        async for page in self._streams.of(game_id):
            for records in _slices(page):
                async with self._pacer.slice():
                    try:
                        for record in records:
                            history.add(history.step_for(Commit.from_record(record, TABLE)))
                    except DecodeError:
                        raise Unavailable("a game needs a later release") from None
        return history

    async def _events(self, view: GameView) -> AsyncIterator[Raw]:
        for after in range(0, view.version, PER_SLICE):
            async with self._pacer.slice():
                events = json_items(
                    [
                        {"version": seen.version, "at": seen.at, "event": seen.event}
                        for seen in view.events_after(after, after + PER_SLICE)
                    ]
                )
            yield events


def _slices(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[start : start + PER_SLICE] for start in range(0, len(items), PER_SLICE)]
