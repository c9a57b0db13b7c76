"""What other capabilities hold on a player, which follows them into an export or an erasure."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from domain.actors import PlayerId


class DataHolder(Protocol):
    async def erase(self, player: PlayerId) -> None:
        """It runs before they leave their games, and may run again."""

    async def expire(self, now: datetime) -> None:
        """Erases what is too old. It runs every minute, on a clock that has been checked."""

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        """Fields to add to their export. A large value is a `json_array`, which is streamed."""
