"""Who must wait before they play with strangers again."""

import math
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from cachetools import LRUCache

from domain.actors import BOT_LEVELS, PlayerId
from domain.refusals import Refusal, RefusalCode
from projections.game_list import GameList
from services.play.games import Games
from services.play.organizers import Organizers
from services.runtime.wiring import RuntimeServices
from services.safety.addresses import BannedAddresses
from services.safety.desertion import FREE_DESERTIONS, Attendance, attendance_in, barred_until

REMEMBERED = timedelta(days=1)
GAMES_LOOKED_AT = 15
CACHED_GAMES = 5_000


class WaitCause(StrEnum):
    LEFT_GAMES = "LEFT_GAMES"
    NEW_GUEST = "NEW_GUEST"


class Wait(NamedTuple):
    cause: WaitCause
    until: datetime


def seconds_until(moment: datetime, now: datetime) -> int:
    return max(1, math.ceil((moment - now).total_seconds()))


class Waits:
    """Desertions are read from the log when they matter, so nothing is stored about them."""

    def __init__(
        self,
        runtime: RuntimeServices,
        games: Games,
        organizers: Organizers,
        addresses: BannedAddresses,
    ) -> None:
        self._games = games
        self._organizers = organizers
        self._addresses = addresses
        self._game_list = runtime.storage.game_list()
        self._runner = runtime.storage.runners[GameList.name]
        self._clock = runtime.clock
        self._counts_desertions = runtime.limiter.is_on
        self._ended: LRUCache[str, Attendance] = LRUCache(CACHED_GAMES)

    async def check(self, player: PlayerId) -> Refusal | None:
        """It does not wait for the list of games, which has each one a moment after its start."""
        if (wait := await self._wait(player)) is None:
            return None
        seconds = seconds_until(wait.until, self._clock.now())
        advice = f"Wait {seconds} seconds, or play a private game."
        if wait.cause is WaitCause.NEW_GUEST:
            message = f"New guests from your network cannot play in public yet. {advice}"
            return Refusal(RefusalCode.NOT_ALLOWED, "NEW_GUEST_MUST_WAIT", message, seconds)
        message = f"You have left or stalled several public games. {advice}"
        return Refusal(RefusalCode.NOT_ALLOWED, "LEFT_TOO_MANY_GAMES", message, seconds)

    async def of(self, player: PlayerId) -> Wait | None:
        await self._runner.freshen()
        return await self._wait(player)

    async def _wait(self, player: PlayerId) -> Wait | None:
        now = self._clock.now()
        if held := await self._addresses.hold_on(player):
            return Wait(WaitCause.NEW_GUEST, now + held)
        if not self._counts_desertions:
            return None
        recent = await self._recent_games(player, now - REMEMBERED)
        counted = [game for game in recent if not await self._was_sent_away(player, game)]
        until = barred_until(player, counted)
        return Wait(WaitCause.LEFT_GAMES, until) if until and until > now else None

    async def _was_sent_away(self, player: PlayerId, game: Attendance) -> bool:
        """A tournament that removes an entrant resigns in their name, as if they had left."""
        if game.organizer is None or player not in game.deserted_at or player in game.timed_out:
            return False
        organizer = self._organizers.of(game.organizer.kind)
        return await organizer.role_of(game.organizer.id, player) is None

    async def _recent_games(self, player: PlayerId, since: datetime) -> list[Attendance]:
        game_ids = await self._game_list.with_strangers(player, BOT_LEVELS, since, GAMES_LOOKED_AT)
        if len(game_ids) <= FREE_DESERTIONS:
            return []
        found = {game_id: self._ended[game_id] for game_id in game_ids if game_id in self._ended}
        for history in await self._games.readable([id_ for id_ in game_ids if id_ not in found]):
            found[history.stream_id] = attendance_in(history)
            if history.state.has_ended:
                self._ended[history.stream_id] = found[history.stream_id]
        return [found[game_id] for game_id in reversed(game_ids) if game_id in found]
