"""All that is held on a player: handing it over, erasing it, and letting it expire."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import Raw, Struct, json

from domain.actors import PlayerId
from domain.table.events import AbortReason
from infra.blocks import BlockStore
from infra.bot_accounts import BotAccountStore
from infra.clock import DatabaseClock
from infra.errors import Unavailable
from infra.materials import MaterialStore
from infra.players import PlayerStore
from infra.tickets import TicketStore
from infra.timers import Timers
from infra.tokens import TokenStore
from infra.typed_texts import TypedTexts
from projections.game_list import GameFilter
from projections.history import History
from projections.ratings.reading import RatingTables
from services.games import Games
from services.moderation import Moderation
from services.packs.blanking import blanked, own_words
from services.views import GameView

SWEEP_SECONDS = 60
GUESTS_PER_SWEEP = 1000
TICKET_GRACE = timedelta(minutes=1)
DOUBT = timedelta(days=1)


class Holdings(Struct, frozen=True, kw_only=True):
    """Every store that knows something of a player."""

    players: PlayerStore
    tokens: TokenStore
    bots: BotAccountStore
    blocks: BlockStore
    tickets: TicketStore
    typed_texts: TypedTexts
    materials: MaterialStore
    ratings: RatingTables


class Privacy:
    def __init__(
        self,
        held: Holdings,
        games: Games,
        moderation: Moderation,
        typed_text_lifetime: timedelta,
        clock: DatabaseClock,
        timers: Timers,
    ) -> None:
        self._held = held
        self._games = games
        self._moderation = moderation
        self._typed_text_lifetime = typed_text_lifetime
        self._clock = clock
        self._timers = timers

    async def export(self, player: PlayerId) -> bytes:
        return json.encode(await self._record_of(player))

    async def _record_of(self, player: PlayerId) -> dict[str, object]:
        held = self._held
        ticket = await held.tickets.read(player)
        packs = await held.materials.owned_by(player)
        games = []
        for history in await self._games.histories(player, GameFilter(ever_member=player)):
            games.append(Raw(json.encode(_game_as_seen(history, player))))
            await asyncio.sleep(0)  # a long record must not hold up the games
        bots = [
            {"label": bot.label, **await self._record_of(PlayerId(bot.player_id))}
            for bot in await held.bots.owned_by(player)
        ]
        return {
            "id": player,
            "account": await held.players.particulars(player),
            "tokens_expire_at": await held.tokens.expiries(player),
            "bots": bots,
            "blocked_players": await held.blocks.blocked_by(player),
            "quick_match": ticket and {"since": ticket.created_at, "for": Raw(ticket.queue)},
            "typed_texts": await held.typed_texts.of_player(player),
            "packs": [await asyncio.to_thread(own_words, stored) for stored in packs.values()],
            "rating_changes": await held.ratings.history(player, None, None),
            "games": games,
        }

    async def erase(self, player: PlayerId) -> None:
        """Their games stay in the log, where a seat holds only an id that now names nobody."""
        for bot in await self._held.bots.owned_by(player):
            await self.erase(PlayerId(bot.player_id))
        materials = await self._held.materials.owned_by(player)
        for game_id in await self._held.materials.games_in_play(player) if materials else ():
            await self._moderation.abort(game_id, AbortReason.MATERIAL_ERASED)
        await self._moderation.withdraw(player)
        blanks = {
            key: await asyncio.to_thread(blanked, stored) for key, stored in materials.items()
        }
        await self._held.players.erase(player, blanks)

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._sweep(self._clock.now())
            await asyncio.sleep(SWEEP_SECONDS)

    async def _sweep(self, now: datetime) -> None:
        # A long gap may be a wrong clock, which the operator gets a day to put right.
        in_doubt = await self._timers.long_gaps(ended_after=now - DOUBT)
        await self._held.typed_texts.expire(now - in_doubt - self._typed_text_lifetime)
        await self._held.tickets.sweep(now - TICKET_GRACE)
        await self._held.tokens.sweep(now)
        for guest in await self._held.players.lapsed_guests(now, GUESTS_PER_SWEEP):
            await self.erase(PlayerId(guest))


def _game_as_seen(history: History, player: PlayerId) -> dict[str, object]:
    """A game that they have left stops where they left it."""
    last = next(table for _, table in reversed(history.steps) if table.has_member(player))
    view = GameView(history, player, last.version, now=last)
    return {
        "id": view.game_id,
        "my_colors": view.table.colors_of(player),
        "events": [
            {"version": seen.version, "at": seen.at, "event": seen.event}
            for seen in view.events_after(0)
        ],
    }
