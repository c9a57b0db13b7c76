"""Batches each socket's messages from one iteration of the event loop into one write.

A move's answer then leaves with its update, in one system call. A large audience is written to in
slices, so that the next move is committed meanwhile.
"""

import asyncio
from collections import deque
from typing import Protocol

SMALLEST_SLICE = 100
SLICES = 8  # a longer queue gets longer slices, so that a busy loop still empties it


class Sender(Protocol):
    def send_gathered(self) -> None: ...


class WriteBatcher:
    def __init__(self) -> None:
        self._waiting: deque[Sender] = deque()

    def add(self, sender: Sender) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._send_a_slice)
        self._waiting.append(sender)

    def _send_a_slice(self) -> None:
        waiting = self._waiting
        count = max(SMALLEST_SLICE, len(waiting) // SLICES)
        if count < len(waiting):
            asyncio.get_running_loop().call_soon(self._send_a_slice)
        for sender in [waiting.popleft() for _ in range(min(count, len(waiting)))]:
            sender.send_gathered()
