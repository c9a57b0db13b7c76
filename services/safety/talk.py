"""Keeps muted players quiet, and remembers phrases for long enough to be reported."""

from msgspec import Struct, json

from domain.actors import PlayerId
from domain.colors import Color
from domain.refusals import Refusal, RefusalCode
from infra.postgres.clock import DatabaseClock
from infra.redis.client import RedisClient
from infra.stores.blocks import BlockStore
from infra.stores.sanctions import SanctionStore
from services.live.presence import TableUpdates
from services.live.table_news import Phrase, Said
from services.safety.waits import seconds_until

PHRASES_KEPT = 50  # of each speaker in each game
PHRASE_SECONDS = 24 * 60 * 60


class _Kept(Struct, frozen=True, array_like=True):
    said: Said
    unheard_by: frozenset[str]  # because of a block


class Talk:
    def __init__(
        self,
        table_updates: TableUpdates,
        sanctions: SanctionStore,
        blocks: BlockStore,
        redis: RedisClient,
        clock: DatabaseClock,
    ) -> None:
        self._table_updates = table_updates
        self._sanctions = sanctions
        self._blocks = blocks
        self._redis = redis
        self._clock = clock

    async def say(
        self, player: PlayerId, game_id: str, phrase: Phrase, color: Color | None
    ) -> Said | Refusal:
        for until in await self._sanctions.mutes(player):
            return Refusal(
                RefusalCode.NOT_ALLOWED,
                "MUTED",
                "A moderator has muted you. `myConduct` says why, and until when.",
                seconds_until(until, self._clock.now()) if until else None,
            )
        apart = await self._blocks.blocked_with(player)
        said = await self._table_updates.say(player, game_id, phrase, color)
        if isinstance(said, Said):
            key = _key(game_id, player)
            await self._redis.run(
                [
                    ("RPUSH", key, json.encode(_Kept(said, frozenset(apart)))),
                    ("LTRIM", key, -PHRASES_KEPT, -1),
                    ("EXPIRE", key, PHRASE_SECONDS),
                ]
            )
        return said

    async def received(self, game_id: str, speaker: str, listener: str) -> list[Said]:
        """Oldest first. Empty while Redis is away."""
        (stored,) = await self._redis.run([("LRANGE", _key(game_id, speaker), 0, -1)]) or [[]]
        kept = (json.decode(each, type=_Kept) for each in stored)
        return [each.said for each in kept if listener not in each.unheard_by]


def _key(game_id: str, speaker: str) -> str:
    return f"tablee:talk:{game_id}:{speaker}"
