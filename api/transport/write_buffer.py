"""Bounds what a connection holds for a client that reads slowly, or never."""

import asyncio

from api.graphql.budgets import SMALL_BYTES, Budget, Reservation
from api.graphql.errors import Rejected

LEAST_PROGRESS_BYTES = 1024 * 1024


class WriteBuffer:
    """Cuts the connection if there is no room for what is unread, or too little of it is taken.

    Its protocol calls `filled` when told to pause writing, and `emptied` on resuming or closing.
    """

    __slots__ = ("_answers", "_budget", "_seconds", "_timer", "_transport")

    def __init__(self, transport: asyncio.Transport, budget: Budget, seconds: float) -> None:
        self._transport = transport
        self._budget = budget
        self._seconds = seconds
        self._answers: Reservation | None = None
        self._timer: asyncio.TimerHandle | None = None
        transport.set_write_buffer_limits(SMALL_BYTES, 0)

    def note_write(self, size: int, address: str) -> None:
        if size <= SMALL_BYTES or not self._transport.get_write_buffer_size():
            return
        # The transport keeps all of a write until its last byte has left, so pause until then.
        self._transport.set_write_buffer_limits(0, 0)
        self._answers = self._answers or Reservation(self._budget, address)
        try:
            self._answers.add(size)
        except Rejected:
            self._transport.abort()

    def filled(self) -> None:
        unread = self._transport.get_write_buffer_size()
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._check, unread)

    def emptied(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._answers:
            self._answers.resize(0)
            self._answers = None
            if not self._transport.is_closing():
                self._transport.set_write_buffer_limits(SMALL_BYTES, 0)

    def _check(self, unread_before: int) -> None:
        if unread_before - self._transport.get_write_buffer_size() < LEAST_PROGRESS_BYTES:
            self._transport.abort()
        else:
            self.filled()
