"""Subscribers who are in step sleep, while one of them passes each answer on to all.

Waking a subscriber costs more than writing to its socket. Whoever cannot keep up leaves the flock,
and goes on alone from the last event that it was given, so it never delays the others.
"""

import asyncio
from collections.abc import Callable, Hashable
from typing import Protocol, Self

# Sends an answer if that takes no waiting, and says whether it did.
Offer = Callable[[bytes], bool]


class Followable(Protocol):
    """An event of a stream that one subscriber may read for another."""

    @property
    def group_key(self) -> Hashable | None:
        """Equal for two events after which both streams are the same. None if unknown."""

    def skip_to(self, later: Self) -> None:
        """Makes this event's stream go on after that event of another's."""


BroadcastGroups = dict[
    Hashable, "GroupMember"
]  # the leaders that are waiting, by what they wait for


class GroupMember:
    """One subscription's part in the flocks. Call `leave` when it ends."""

    __slots__ = ("_followers", "_groups", "_key", "_last", "_leader", "_parted", "offer")

    def __init__(self, groups: BroadcastGroups, offer: Offer) -> None:
        self.offer = offer
        self._groups = groups
        self._key: Hashable = None
        self._last: Followable | None = None
        self._leader: GroupMember | None = None
        self._followers: dict[GroupMember, None] = {}  # in the order in which they came
        self._parted: asyncio.Future[Followable]

    async def gather(self, key: Hashable, event: Followable) -> None:
        """After `event`. Returns at once for a leader, and for a follower once it is on its own."""
        self._last = event
        leader = self._groups.setdefault(key, self)
        if leader is self:
            self._key = key
            return
        self._parted = asyncio.get_running_loop().create_future()
        joining, self._followers = [self, *self._followers], {}
        for member in joining:
            member._leader = leader
            leader._followers[member] = None
        event.skip_to(await self._parted)

    def set_off(self) -> None:
        """Its next event has come, so it is too late to join."""
        if self._key is not None:
            del self._groups[self._key]
            self._key = None

    def pass_on(self, event: Followable, answer: bytes) -> None:
        if not self._followers:
            return
        behind = [
            follower
            for follower in self._followers
            if follower._parted.done() or not follower.offer(answer)
        ]
        for follower in behind:
            self._part_with(follower)
        self._last = event

    def scatter(self) -> None:
        for follower in tuple(self._followers):
            self._part_with(follower)

    def leave(self) -> None:
        self.set_off()
        self.scatter()
        if self._leader:
            self._leader._part_with(self)

    def _part_with(self, follower: "GroupMember") -> None:
        assert self._last is not None
        del self._followers[follower]
        follower._leader = None
        if not follower._parted.done():  # or it has been cancelled
            follower._parted.set_result(self._last)
