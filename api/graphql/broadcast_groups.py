"""Sends one update to many subscribers without waking each one's task.

Subscribers at the same place in the same stream form a group. Its leader reads the next event and
writes the answer to every follower's socket, which costs less than waking them. A follower that
cannot keep up is released, and goes on alone from the last event that it was sent.
"""

import asyncio
from collections.abc import Callable, Hashable
from typing import Protocol, Self

# Sends an answer if that takes no waiting, and says whether it did.
TrySend = Callable[[bytes], bool]


class Followable(Protocol):
    """An event of a stream that one subscriber may read for another."""

    def group_key(self, is_personal: bool) -> Hashable | None:
        """Equal for two events whose streams are likely to go on alike. None if they are not.

        `is_personal` says whether the answer to this event depended on who the viewer is.
        """

    def suits_followers_of(self, earlier: Self, is_personal: bool) -> bool:
        """Whether those who were sent `earlier` would all get the same answer to this one."""

    def note_followers(self, count: int) -> None:
        """So many have been sent the answer to this event, beside its own subscriber."""

    def skip_to(self, later: Self) -> None:
        """Advances this event's stream past `later`, which a leader has sent in its place."""


def group_key_of(event: object, is_personal: bool) -> Hashable | None:
    group_key = getattr(event, "group_key", None)
    return group_key(is_personal) if group_key else None


BroadcastGroups = dict[Hashable, "GroupMember"]  # each group's leader


class GroupMember:
    """One subscription, as a leader or a follower. Call `leave` when it ends."""

    __slots__ = ("_followers", "_groups", "_key", "_last", "_leader", "_released", "try_send")

    def __init__(self, groups: BroadcastGroups, try_send: TrySend) -> None:
        self.try_send = try_send
        self._groups = groups
        self._key: Hashable = None
        self._last: Followable | None = None
        self._leader: GroupMember | None = None
        self._followers: dict[GroupMember, None] = {}  # in the order in which they came
        self._released: asyncio.Future[Followable]

    async def join(self, key: Hashable, event: Followable) -> None:
        """Call after sending `event`. A leader returns at once, and a follower when released."""
        self._last = event
        leader = self._groups.setdefault(key, self)
        if leader is self:
            self._key = key
            return
        self._released = asyncio.get_running_loop().create_future()
        joining, self._followers = [self, *self._followers], {}
        for member in joining:
            member._leader = leader
            leader._followers[member] = None
        event.skip_to(await self._released)

    def close_group(self) -> None:
        """The leader has its next event, which a new follower would miss."""
        if self._key is not None:
            del self._groups[self._key]
            self._key = None

    def broadcast(self, event: Followable, answer: bytes, is_personal: bool) -> None:
        if not self._followers:
            return
        assert self._last is not None
        if not event.suits_followers_of(self._last, is_personal):
            self.release_followers()
            return
        behind = [
            follower
            for follower in self._followers
            if follower._released.done() or not follower.try_send(answer)
        ]
        for follower in behind:
            self._release(follower)
        event.note_followers(len(self._followers))
        self._last = event

    def release_followers(self) -> None:
        for follower in tuple(self._followers):
            self._release(follower)

    def leave(self) -> None:
        self.close_group()
        self.release_followers()
        if self._leader:
            self._leader._release(self)

    def _release(self, follower: "GroupMember") -> None:
        assert self._last is not None
        del self._followers[follower]
        follower._leader = None
        if not follower._released.done():  # or it has been cancelled
            follower._released.set_result(self._last)
