"""Tells every replica that something has changed. A message says only that, and may be lost."""

import secrets
from collections import Counter
from collections.abc import Callable

from infra.redis.bus import Bus


class Topics:
    """A channel for each key. `on_change` hears of the keys that are listened to."""

    def __init__(self, bus: Bus, name: str, on_change: Callable[[str], None]) -> None:
        self._bus = bus
        self._prefix = f"tablee:{name}:"
        self._listeners: Counter[str] = Counter()
        self.on_change = on_change
        self.sender = secrets.token_bytes(8)

    def publish(self, key: str) -> None:
        """This replica hears of it at once, with or without Redis."""
        self.on_change(key)
        self._bus.publish(self._prefix + key, self.sender)

    def listen(self, key: str) -> None:
        if key not in self._listeners:
            self._bus.listen(self._prefix + key, _Listener(self, key))
        self._listeners[key] += 1

    def stop_listening(self, key: str) -> None:
        """Call it once for each `listen`."""
        self._listeners[key] -= 1
        if not self._listeners[key]:
            del self._listeners[key]
            self._bus.stop_listening(self._prefix + key)


class _Listener:
    __slots__ = ("_key", "_topics")

    def __init__(self, topics: Topics, key: str) -> None:
        self._topics = topics
        self._key = key

    def on_subscribed(self) -> None:
        self._topics.on_change(self._key)

    def on_message(self, message: bytes) -> None:
        if message != self._topics.sender:
            self._topics.on_change(self._key)
