"""The nicknames of seats that are taken. Each is kept with the command that took its seat."""

from collections.abc import Sequence

from domain.actors import PlayerId
from domain.colors import Color
from domain.refusals import Refusal
from domain.table.commands import Join
from domain.table.naming import check_naming
from domain.table.state import Table
from infra.eventlog.typed_texts import TypedTexts
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from projections.history import History
from services.play.games import Games
from services.play.views import GameView
from services.runtime.errors import NO_SUCH_GAME

SeatNicknames = tuple[tuple[Color, str | None], ...]

# A nickname would carry words past a block. This says neither who made the block, nor that one did.
_KEPT_APART = Refusal.not_allowed(
    "NAMING_UNAVAILABLE", "You cannot give a nickname at this table. You can remove one."
)


class Nicknames:
    def __init__(
        self, games: Games, typed_texts: TypedTexts, blocks: BlockStore, clock: DatabaseClock
    ) -> None:
        self._games = games
        self._blocks = blocks
        self._typed_texts = typed_texts
        self._clock = clock

    async def set(
        self, player: PlayerId, game_id: str, color: Color, nickname: str | None
    ) -> Refusal | None:
        """None removes it. It belongs to the seat's player, even if the host has typed it."""
        game = await self._games.find(game_id, player, is_invited=False)
        if game is None:
            return NO_SUCH_GAME
        if refusal := check_naming(game.table, color, player, nickname):
            return refusal
        if nickname is not None and game.table.members & await self._blocks.blocked_with(player):
            return _KEPT_APART
        seat = game.table.seat(color)
        if (seating := game.nickname_of(seat)) is None:  # a public game, with none to remove
            return None
        if text := Join(nickname=nickname).typed_text:
            await self._typed_texts.replace(seating, seat.player, text, self._clock.now())
        else:
            await self._typed_texts.remove(seating)
        return None

    async def of_each(self, games: Sequence[History[Table]]) -> dict[str, SeatNicknames]:
        """As members see them, for the games where one can still change. It takes one statement."""
        seatings = {
            (game.stream_id, seat.color): seating
            for game in games
            if not game.state.has_ended
            for seat in game.state.seats
            if (seating := GameView(game, None).nickname_of(seat))
        }
        texts = await self._typed_texts.of(list(seatings.values())) if seatings else []
        found: dict[str, SeatNicknames] = {}
        for (game_id, color), text in zip(seatings, texts, strict=True):
            found[game_id] = (*found.get(game_id, ()), (color, text))
        return found
