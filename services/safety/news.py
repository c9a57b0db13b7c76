"""What players are told of their sanctions and reports, and moderators of their queue."""

from collections.abc import AsyncGenerator, Iterable
from typing import NamedTuple

from domain.refusals import Refusal
from infra.redis.bus import Bus
from infra.redis.topics import Topics
from infra.stores.moderators import ModeratorStore
from infra.stores.reports import ReportStore, StoredReport
from infra.stores.sanctions import Sanction, SanctionStore
from services.runtime.errors import Refused
from services.runtime.live_values import LiveValues

MAX_LISTED = 50
MAX_QUEUED = 100
CONDUCT_BACKSTOP_SECONDS = 60
QUEUE_BACKSTOP_SECONDS = 5

NOT_A_MODERATOR = Refusal.not_allowed("NOT_A_MODERATOR", "Only a moderator may do this.")

_QUEUE = "queue"


class Conduct(NamedTuple):
    player: str
    sanctions: list[Sanction]
    reports: list[StoredReport]  # that they have sent


class SafetyNews:
    def __init__(
        self, reports: ReportStore, sanctions: SanctionStore, moderators: ModeratorStore, bus: Bus
    ) -> None:
        self._reports = reports
        self._sanctions = sanctions
        self._moderators = moderators
        self._conducts = LiveValues(self._read_conducts, backstop_seconds=CONDUCT_BACKSTOP_SECONDS)
        self._conduct_topics = Topics(bus, "conduct", self._conducts.mark_stale)
        self._queues = LiveValues(self._read_queues, backstop_seconds=QUEUE_BACKSTOP_SECONDS)
        self._queue_topic = Topics(bus, "reports", lambda _: self._queues.mark_all_stale())

    def conduct_changed(self, players: Iterable[str]) -> None:
        for player in players:
            self._conduct_topics.publish(player)

    def queue_changed(self) -> None:
        self._queue_topic.publish(_QUEUE)

    async def conduct_of(self, player: str) -> Conduct:
        return (await self._read_conducts([player]))[player]

    async def follow_conduct(self, player: str) -> AsyncGenerator[Conduct, None]:
        self._conduct_topics.listen(player)
        try:
            with self._conducts.follow(player) as conducts:
                async for conduct in conducts:
                    yield conduct
        finally:
            self._conduct_topics.stop_listening(player)

    async def follow_queue(self, moderator: str) -> AsyncGenerator[list[StoredReport], None]:
        """Each read checks the role again, so nothing is sent after it is revoked."""
        self._queue_topic.listen(_QUEUE)
        try:
            with self._queues.follow(moderator) as queues:
                async for queue in queues:
                    yield queue
        finally:
            self._queue_topic.stop_listening(_QUEUE)

    async def _read_conducts(self, players: list[str]) -> dict[str, Conduct]:
        sanctions = await self._sanctions.of(players, MAX_LISTED)
        reports = await self._reports.sent_by(players, MAX_LISTED)
        return {player: Conduct(player, sanctions[player], reports[player]) for player in players}

    async def _read_queues(self, readers: list[str]) -> dict[str, list[StoredReport] | Exception]:
        queues = {reader: await self._reports.queue(reader, MAX_QUEUED) for reader in readers}
        active = await self._moderators.active_among(readers)
        return {
            reader: queue if reader in active else Refused(NOT_A_MODERATOR)
            for reader, queue in queues.items()
        }
