"""Tells every replica when any of them has advanced a projection."""

from collections.abc import Callable

from infra.redis.bus import Bus
from infra.redis.topics import Topics
from projections.runner import Runner


def on_advance_anywhere(runner: Runner, bus: Bus, listener: Callable[[], None]) -> None:
    """One listener for each projection. Another replica's news may be lost."""
    topics = Topics(bus, "projection", lambda _: listener())
    topics.listen(runner.name)
    runner.on_advance(lambda: topics.publish(runner.name))
