"""The `tableUpdates` subscription: presence, phrases, nicknames and rematches. None is logged."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import AbstractContextManager

from msgspec import json
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.colors import Color
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Table
from infra.postgres.clock import DatabaseClock
from infra.redis.bus import Bus
from infra.redis.client import RedisClient
from infra.redis.presence_counts import PresenceCounts
from infra.redis.topics import Topics
from infra.stores.blocks import BlockStore
from projections.game_list import GameChange
from services.live.rematch_news import NextTables
from services.live.table_news import Phrase, Presence, Said, TableNews, TableSnapshot, presence_at
from services.lobby.nicknames import Nicknames
from services.play.games import Games
from services.play.organizers import Access
from services.runtime.errors import NO_SUCH_GAME, Refused
from services.runtime.ids import is_id
from services.runtime.live_values import LiveValues
from services.streams.histories import Histories

BACKSTOP_SECONDS = 10.0
PHRASES_KEPT = 20
PHRASE_SECONDS = 60

_COUNT = "game:"  # and the game's id: the name of its presence count


class TableUpdates:
    def __init__(
        self,
        histories: Histories[Table],
        games: Games,
        next_tables: NextTables,
        nicknames: Nicknames,
        blocks: BlockStore,
        presence_counts: PresenceCounts,
        redis: RedisClient,
        bus: Bus,
        clock: DatabaseClock,
    ) -> None:
        self._histories = histories
        self._games = games
        self._next_tables = next_tables
        self._nicknames = nicknames
        self._blocks = blocks
        self._presence_counts = presence_counts
        self._redis = redis
        self._clock = clock
        self._tables = LiveValues(
            self._read,
            backstop_seconds=BACKSTOP_SECONDS,
            is_volatile=lambda snapshot: snapshot.offers_rematch,  # which a new block must hide
            is_minor=TableSnapshot.differs_only_in_watchers,
        )
        self._topics = Topics(bus, "table", self._tables.mark_stale)
        presence_counts.on_change(self._on_count)
        presence_counts.on_replica_lost(self._tables.mark_all_stale)

    def changed(self, game_id: str) -> None:
        """Tells every replica that the table has news which is not in the log."""
        self._topics.publish(game_id)

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        for change in changes:
            self._tables.mark_stale(change.game_id)
            if change.rematch_of:
                self._tables.mark_stale(change.rematch_of)

    def on_reset(self) -> None:
        self._tables.mark_all_stale()

    def present(self, game_id: str, player: PlayerId | None) -> AbstractContextManager[None]:
        return self._presence_counts.counting(count_name(game_id), player or "")

    async def name_seat(
        self, player: PlayerId, game_id: str, color: Color, nickname: str | None
    ) -> Refusal | None:
        if refusal := await self._nicknames.set(player, game_id, color, nickname):
            return refusal
        self.changed(game_id)
        return None

    async def say(
        self, player: PlayerId, game_id: str, phrase: Phrase, color: Color | None
    ) -> Said | Refusal:
        game = await self._games.find(game_id, player, is_invited=False)
        if game is None:
            return NO_SUCH_GAME
        colors = [own for own in game.table.colors_of(player) if color in (None, own)]
        if not colors:
            return Refusal.not_allowed(
                "NOT_SEATED", "Only a seat of your own can speak. Take one first."
            )
        said, key = Said(colors[0], phrase, self._clock.now(), player), _talk_key(game_id)
        stored = await self._redis.run(
            [
                ("RPUSH", key, json.encode(said)),
                ("LTRIM", key, -PHRASES_KEPT, -1),
                ("EXPIRE", key, PHRASE_SECONDS),
            ]
        )
        if not stored:
            message = "Talk is down. Try again later."
            return Refusal(RefusalCode.UNAVAILABLE, "PHRASES_DOWN", message)
        self.changed(game_id)
        return said

    async def updates(
        self, game_id: str, player: PlayerId | None, *, is_invited: bool
    ) -> AsyncGenerator[TableNews, None]:
        """Each holds only the phrases said since the last. It goes on after the game has ended."""
        viewer = player
        if not self._is_known_as_public(game_id):
            player, is_invited = await self._require_access(game_id, player, is_invited)
        heard: tuple[Said, ...] = ()
        sent = None
        self._topics.listen(game_id)
        try:
            with self._tables.follow(game_id) as snapshots:
                async for snapshot in snapshots:
                    if player != viewer:  # a teacher, who may have been removed from the class
                        await self._require_access(game_id, viewer, is_invited)
                    if not (is_invited or snapshot.audience is None or player in snapshot.audience):
                        await self._require_access(game_id, player, is_invited)
                        self._tables.mark_stale(game_id)  # it dates from before they joined
                        continue
                    news = snapshot.news_for(player)
                    said = tuple(each for each in news.said if sent and each not in heard)
                    heard = snapshot.said or heard  # none may only mean that Redis is away
                    if (news := replace(news, said=())) != sent or said:
                        sent = news
                        yield replace(news, said=said) if said else news
        finally:
            self._topics.stop_listening(game_id)

    async def presence(self, game_id: str, table: Table) -> Presence:
        return presence_at(table, await self._presence_counts.read(count_name(game_id)))

    def _on_count(self, name: str) -> None:
        if name.startswith(_COUNT):
            self.changed(name.removeprefix(_COUNT))

    def _is_known_as_public(self, game_id: str) -> bool:
        """That never changes, so the cache can tell without a read."""
        history = self._histories.get(game_id)
        return bool(history.steps) and history.state.is_public and self._games.shows_public

    async def _require_access(
        self, game_id: str, player: PlayerId | None, is_invited: bool
    ) -> Access:
        history = await self._histories.read(game_id) if is_id(game_id) else None
        if history and history.steps:
            access = await self._games.access(history.state, player, is_invited=is_invited)
            if access.opens(history.state):
                return access
        raise Refused(NO_SUCH_GAME)

    async def _read(self, game_ids: list[str]) -> dict[str, TableSnapshot | Exception]:
        """It takes the same few statements for any number of tables."""
        talk = await self._phrases(game_ids)  # first, so that nobody hears what follows their exit
        counts = await self._presence_counts.read_each(list(map(count_name, game_ids)))
        histories = await self._histories.read_each(game_ids)
        tables = {each.stream_id: each.state for each in histories if each.steps}
        nicknames = await self._nicknames.of_each([each for each in histories if each.steps])
        rematches = await self._next_tables.after(tables)
        blocked = await self._blocks.blocked_with_each(
            {each.player for said in talk for each in said}
            | {player for rematch in rematches.values() for player in rematch.table.members}
        )

        snapshots: dict[str, TableSnapshot | Exception] = {}
        for game_id, history, said, there in zip(game_ids, histories, talk, counts, strict=True):
            if game_id in tables:
                names, rematch = nicknames.get(game_id, ()), rematches.get(game_id)
                snapshots[game_id] = TableSnapshot.of(
                    tables[game_id], there, said, names, rematch, blocked
                )
            elif not history.needs_later_release:  # the database has lost it
                snapshots[game_id] = Refused(NO_SUCH_GAME)
        return snapshots

    async def _phrases(self, game_ids: list[str]) -> list[tuple[Said, ...]]:
        replies = await self._redis.run([("LRANGE", _talk_key(each), 0, -1) for each in game_ids])
        return [
            tuple(json.decode(said, type=Said) for said in stored)
            for stored in replies or [[]] * len(game_ids)
        ]


def count_name(game_id: str) -> str:
    return _COUNT + game_id


def _talk_key(game_id: str) -> str:
    return f"tablee:talk:{game_id}"
