"""The `tableUpdates` subscription: presence, preset phrases and rematch offers. None is logged."""

from collections.abc import AsyncGenerator
from contextlib import AbstractContextManager, aclosing
from datetime import datetime
from enum import StrEnum

from msgspec import Struct, json

from domain.actors import PlayerId
from domain.colors import Color
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Status, Table
from infra.postgres.clock import DatabaseClock
from infra.redis.client import RedisClient
from infra.redis.presence_counts import PresenceCounts
from infra.stores.blocks import BlockStore
from services.lobby.rematches import Rematches
from services.play.games import Games
from services.runtime.errors import NO_SUCH_GAME, Refused
from services.runtime.polling import SharedPoll
from services.streams.histories import Histories
from services.streams.relay import Relay

POLL_SECONDS = 0.3
PHRASES_KEPT = 20
PHRASE_SECONDS = 60


class Phrase(StrEnum):
    HELLO = "HELLO"
    GOOD_LUCK = "GOOD_LUCK"
    WELL_DONE = "WELL_DONE"
    OOPS = "OOPS"
    THINKING = "THINKING"
    THANK_YOU = "THANK_YOU"
    GOOD_GAME = "GOOD_GAME"
    PLAY_AGAIN = "PLAY_AGAIN"
    GOODBYE = "GOODBYE"


class Said(Struct, frozen=True):
    color: Color
    phrase: Phrase
    at: datetime
    player: PlayerId


class Presence(Struct, frozen=True):
    connected: tuple[Color, ...]
    host_is_connected: bool
    watchers: int


class TableNews(Struct, frozen=True):
    presence: Presence
    said: tuple[Said, ...]
    rematch_wanted_by: tuple[Color, ...] | None  # None unless a rematch is waiting or under way


class _Snapshot(Struct, frozen=True):
    """The news of a table, and who may hear which part."""

    news: TableNews
    audience: frozenset[PlayerId] | None  # None for anybody
    rematch_members: frozenset[PlayerId]
    blocked: dict[str, frozenset[str]]  # with each speaker, and each who wants the rematch

    def news_for(self, player: PlayerId | None) -> TableNews:
        said = tuple(each for each in self.news.said if player not in self.blocked[each.player])
        is_barred = any(player in self.blocked[member] for member in self.rematch_members)
        return TableNews(
            self.news.presence, said, None if is_barred else self.news.rematch_wanted_by
        )


class TableUpdates:
    def __init__(
        self,
        histories: Histories[Table],
        relay: Relay,
        games: Games,
        rematches: Rematches,
        blocks: BlockStore,
        presence_counts: PresenceCounts,
        redis: RedisClient,
        clock: DatabaseClock,
    ) -> None:
        self._histories = histories
        self._relay = relay
        self._games = games
        self._rematches = rematches
        self._blocks = blocks
        self._presence_counts = presence_counts
        self._redis = redis
        self._clock = clock
        self._tables = SharedPoll(self._read, POLL_SECONDS)

    def present(self, game_id: str, player: PlayerId | None) -> AbstractContextManager[None]:
        return self._presence_counts.counting(f"game:{game_id}", player or "")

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
        return (
            said
            if stored
            else Refusal(RefusalCode.UNAVAILABLE, "PHRASES_DOWN", "Talk is down. Try again later.")
        )

    async def updates(
        self, game_id: str, player: PlayerId | None, *, is_invited: bool
    ) -> AsyncGenerator[TableNews, None]:
        """Each holds only the phrases said since the last. It goes on after the game has ended."""
        await self._require_access(game_id, player, is_invited)
        heard = set(await self._phrases(game_id))
        sent = None
        with self._relay.following(game_id):
            async with aclosing(self._tables.changes(game_id)) as changes:
                async for snapshot in changes:
                    if not (is_invited or snapshot.audience is None or player in snapshot.audience):
                        # The poll may date from before they joined.
                        await self._require_access(game_id, player, is_invited)
                    news = snapshot.news_for(player)
                    said = tuple(phrase for phrase in news.said if phrase not in heard)
                    heard = (
                        set(snapshot.news.said) or heard
                    )  # none may only mean that Redis is away
                    if said or sent != (news.presence, news.rematch_wanted_by):
                        sent = (news.presence, news.rematch_wanted_by)
                        yield TableNews(news.presence, said, news.rematch_wanted_by)

    async def presence(self, game_id: str, table: Table) -> Presence:
        """Somebody is there while they follow the game's updates. A bot always is."""
        counts = await self._presence_counts.read(f"game:{game_id}")
        there = [seat.color for seat in table.seats if seat.bot_level or seat.player in counts]
        anonymous = counts.pop("", 0)
        return Presence(
            connected=tuple(color for color in table.colors if color in there),
            host_is_connected=table.host in counts,
            watchers=anonymous + len(counts.keys() - table.members),
        )

    async def _require_access(
        self, game_id: str, player: PlayerId | None, is_invited: bool
    ) -> None:
        if await self._games.find(game_id, player, is_invited=is_invited) is None:
            raise Refused(NO_SUCH_GAME)

    async def _read(self, game_id: str) -> _Snapshot:
        said = await self._phrases(game_id)  # first, so that nobody hears what follows their exit
        history = self._histories.get(game_id)  # which the relay keeps up to date
        if said or not history.steps:
            history = await self._histories.read(game_id)
        if not history.steps:  # the database has lost it
            raise Refused(NO_SUCH_GAME)
        table = history.state
        wanted_by, askers = None, frozenset[PlayerId]()
        if table.status is Status.FINISHED:
            rematch = await self._rematches.find(game_id)
            if rematch.steps and rematch.state.status is not Status.ABORTED:
                wanted_by, askers = rematch.state.colors, rematch.state.members
        news = TableNews(await self.presence(game_id, table), said, wanted_by)
        blocked = await self._blocks.blocked_with_each(askers | {each.player for each in said})
        return _Snapshot(news, None if table.is_public else table.members, askers, blocked)

    async def _phrases(self, game_id: str) -> tuple[Said, ...]:
        replies = await self._redis.run([("LRANGE", _talk_key(game_id), 0, -1)])
        return tuple(json.decode(said, type=Said) for said in replies[0]) if replies else ()


def _talk_key(game_id: str) -> str:
    return f"tablee:talk:{game_id}"
