"""Tells each player of their challenges, and everybody of the bots that wait for one."""

from collections.abc import AsyncGenerator, Collection
from contextlib import ExitStack
from datetime import timedelta

from domain.actors import PlayerId
from infra.postgres.clock import DatabaseClock
from infra.redis.bus import Bus
from infra.redis.presence_counts import PresenceCounts
from infra.redis.topics import Topics
from infra.stores.blocks import BlockStore
from infra.stores.challenges import ChallengeStore
from services.challenges.challenge import Challenge, ChallengeStatus
from services.runtime.live_values import LiveValues

MAX_LISTED = 50
SHOWN_AFTER_EXPIRY = timedelta(minutes=1)
BACKSTOP_SECONDS = 30

_BOTS = "bots-to-challenge"

Bots = dict[PlayerId, tuple[str, ...]]  # with the kinds of game that each plays


class ChallengeUpdates:
    def __init__(
        self,
        store: ChallengeStore,
        blocks: BlockStore,
        presence_counts: PresenceCounts,
        bus: Bus,
        clock: DatabaseClock,
    ) -> None:
        self._store = store
        self._blocks = blocks
        self._presence_counts = presence_counts
        self._clock = clock
        self._players = LiveValues(
            self._read, backstop_seconds=BACKSTOP_SECONDS, is_volatile=_may_lapse
        )
        self._topics = Topics(bus, "challenges", self._players.mark_stale)
        self._bots = LiveValues(
            self._read_bots, backstop_seconds=BACKSTOP_SECONDS, spacing_seconds=1
        )
        self._bot_topic = Topics(bus, "challenge-bots", self._bots.mark_stale)
        self._bot_topic.listen(_BOTS)
        presence_counts.on_change(self._on_count)
        presence_counts.on_replica_lost(self._bots.mark_all_stale)

    def changed(self, challenge: Challenge) -> None:
        self._topics.publish(challenge.challenger)
        self._topics.publish(challenge.rival)

    async def of(self, player: PlayerId) -> list[Challenge]:
        return (await self._read([player]))[player]

    async def follow(
        self, player: PlayerId, listed_for: Collection[str]
    ) -> AsyncGenerator[list[Challenge], None]:
        """Meanwhile, a bot is listed for those kinds of game."""
        with ExitStack() as stack:
            self._topics.listen(player)
            stack.callback(self._topics.stop_listening, player)
            for kind in listed_for:
                stack.enter_context(self._presence_counts.counting(_BOTS, f"{player} {kind}"))
            async for challenges in stack.enter_context(self._players.follow(player)):
                yield challenges

    async def bots(self) -> Bots:
        found: Bots = {}
        for member in sorted(await self._presence_counts.read(_BOTS)):
            bot, kind = member.split()
            found[PlayerId(bot)] = (*found.get(PlayerId(bot), ()), kind)
        return found

    async def follow_bots(self) -> AsyncGenerator[Bots, None]:
        with self._bots.follow(_BOTS) as lists:
            async for bots in lists:
                yield bots

    def _on_count(self, name: str) -> None:
        if name == _BOTS:
            self._bot_topic.publish(_BOTS)

    async def _read_bots(self, _keys: list[str]) -> dict[str, Bots]:
        return {_BOTS: await self.bots()}

    async def _read(self, players: list[str]) -> dict[str, list[Challenge]]:
        now = self._clock.now()
        stored = await self._store.concerning(players, now - SHOWN_AFTER_EXPIRY)
        apart = await self._blocks.blocked_with_each({each.challenger for each in stored})
        found: dict[str, list[Challenge]] = {player: [] for player in players}
        for each in stored:
            # One who has been blocked meanwhile sees their challenge lapse, and learns nothing.
            is_blocked = each.rival in apart[each.challenger]
            for player in {each.challenger} if is_blocked else {each.challenger, each.rival}:
                if player in found and len(found[player]) < MAX_LISTED:
                    found[player].append(Challenge.of(each, now))
        return found


def _may_lapse(challenges: list[Challenge]) -> bool:
    return any(each.status is ChallengeStatus.PENDING for each in challenges)
