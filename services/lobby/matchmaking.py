"""Quick match. The queue is in Postgres, and any replica makes matches from it."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import datetime, timedelta
from typing import Self

import structlog
from msgspec import DecodeError, Raw, Struct, json

from domain.actors import BotLevel, PlayerId
from domain.encoding import decode_options
from domain.game import Options
from domain.refusals import Refusal, RefusalCode
from domain.registry import game_of
from domain.table.commands import Create, Join
from domain.table.creation import is_known_to_release_1
from domain.table.state import Table
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from infra.stores.tickets import Ticket, TicketStore
from services.leaderboards.queries import Leaderboards
from services.lobby.creation import TableCreation
from services.lobby.pairing import tables_for
from services.play.views import GameView
from services.runtime.ids import id_from
from services.runtime.polling import SharedPoll
from services.streams.histories import Histories

log = structlog.get_logger()

MATCH_SECONDS = 0.25
FOLLOW_SECONDS = 0.5
PRESENCE = timedelta(seconds=4)
MOST_AT_ONCE = 500

_NOT_WAITING = Refusal.wrong_phase(
    "NOT_IN_QUEUE", "You are not waiting for a match. Ask for one with quickMatch."
)
_NO_LONGER_OFFERED = Refusal.invalid(
    "RULES_NO_LONGER_OFFERED", "The server no longer has these rules. Ask for others."
)


class _Queue(Struct, frozen=True, omit_defaults=True):
    options: Raw
    material_id: str | None
    size: int
    of_programs: bool
    is_newer: bool = False  # than release 1, which must not see it: migration 0015 sees to that

    @classmethod
    def of(cls, wanted: Create) -> Self:
        options, is_newer = (
            Raw(json.encode(wanted.options)),
            not is_known_to_release_1(wanted.options),
        )
        return cls(
            options, wanted.material_id, wanted.max_players, wanted.seat.is_program, is_newer
        )

    def known_options(self) -> Options | None:
        """None if a later release wrote them, and this one cannot read them."""
        try:
            return decode_options(bytes(self.options))
        except DecodeError:
            return None

    def check_bots(self) -> Refusal | None:
        options = self.known_options()
        return game_of(options).check_server_bot(options) if options else _NO_LONGER_OFFERED

    def to_command(self, *, rated: bool) -> Create | Refusal:
        options = self.known_options()
        if options is None:
            return _NO_LONGER_OFFERED
        return Create(
            options,
            self.material_id,
            max_players=self.size,
            rated=rated and not self.of_programs,
            seat=Join(is_program=self.of_programs),
        )


class _Seating(Struct, frozen=True):
    queue: _Queue
    people: list[PlayerId]
    bots: list[BotLevel]


class QueueStatus(Struct, frozen=True):
    """A ticket, as its player sees it."""

    since: datetime
    is_offered_bots: bool
    game: GameView | None


class Matchmaking:
    def __init__(
        self,
        store: TicketStore,
        blocks: BlockStore,
        creation: TableCreation,
        histories: Histories[Table],
        leaderboards: Leaderboards,
        bot_offer_after: timedelta,
        clock: DatabaseClock,
    ) -> None:
        self._store = store
        self._blocks = blocks
        self._creation = creation
        self._histories = histories
        self._leaderboards = leaderboards
        self._bot_offer_after = bot_offer_after
        self._clock = clock
        self._looks = SharedPoll(self._dated_look, FOLLOW_SECONDS)

    async def join(self, player: PlayerId, wanted: Create) -> QueueStatus | Refusal:
        """Somebody whose last match is still being played is given that one again."""
        if wanted.options.has_game_master:
            return Refusal.invalid(
                "MATCH_HAS_NO_GAME_MASTER",
                "A quick match has no game master. Create a table instead.",
            )
        if refusal := game_of(wanted.options).check_seats(wanted.max_players, "players"):
            return refusal
        if refusal := await self._creation.check_match(wanted, player):
            return refusal
        earlier = await self._status(player)
        if earlier and earlier.game and _has_left(player, earlier.game):
            await self._store.remove(player, earlier.game.game_id)
        queue = _Queue.of(wanted)
        rating = await self._leaderboards.rating_of(player, wanted.options.pool)
        now = self._clock.now()
        await self._store.enqueue(player, json.encode(queue), rating, now, now + PRESENCE)
        return await self._status(player) or _NOT_WAITING

    async def cancel(self, player: PlayerId) -> QueueStatus | None:
        """Returns the ticket if it was too late."""
        await self._store.remove(player, None)
        return await self._seated(player)

    async def accept_bots(self, player: PlayerId, level: BotLevel) -> QueueStatus | Refusal:
        await self.mark_present(player)
        ticket = await self._store.read(player)
        if ticket is None:
            return _NOT_WAITING
        queue = json.decode(ticket.queue, type=_Queue)
        if refusal := queue.check_bots():
            return refusal
        await self._match([ticket], _Seating(queue, [player], [level] * (queue.size - 1)))
        return await self._seated(player) or _NOT_WAITING

    async def look(self, player: PlayerId) -> QueueStatus | None:
        """Looking at a ticket is what shows that its player is still there."""
        await self.mark_present(player)
        return await self._status(player)

    async def follow(self, player: PlayerId) -> AsyncGenerator[QueueStatus | None, None]:
        """Polls the ticket. When the generator is closed, its player is no longer present."""
        began = time.monotonic()
        try:
            async with aclosing(self._looks.changes(player)) as looks:
                async for at, status in looks:
                    if at >= began:  # an older look may date from before they asked
                        yield status
        finally:
            await self.mark_gone(player)

    async def mark_present(self, player: PlayerId) -> None:
        await self._store.set_presence(player, self._clock.now() + PRESENCE)

    async def mark_gone(self, player: PlayerId) -> None:
        with suppress(Unavailable):
            await self._store.set_presence(player, self._clock.now())

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._make_matches()
                await self._seat_matches()
            await asyncio.sleep(MATCH_SECONDS)

    async def _dated_look(self, player: PlayerId) -> tuple[float, QueueStatus | None]:
        return time.monotonic(), await self.look(player)

    async def _make_matches(self) -> None:
        now = self._clock.now()
        queues: dict[bytes, dict[Ticket, frozenset[str]]] = defaultdict(dict)
        tickets = await self._store.waiting(now, MOST_AT_ONCE)
        apart = await self._blocks.blocked_with_each([ticket.player_id for ticket in tickets])
        for ticket in tickets:
            queues[ticket.queue][ticket] = apart[ticket.player_id]
        for stored, waiting in queues.items():
            queue = json.decode(stored, type=_Queue)
            if queue.known_options() is None:
                continue
            for table in tables_for(waiting, queue.size, now):
                people = [PlayerId(ticket.player_id) for ticket in table]
                await self._match(table, _Seating(queue, people, []))

    async def _match(self, tickets: list[Ticket], seating: _Seating) -> None:
        game_id = id_from(secrets.token_bytes())
        await self._store.match(game_id, tickets, json.encode(seating), self._clock.now())

    async def _seat_matches(self) -> None:
        unseated = await self._store.unseated()
        await asyncio.gather(*map(self._seat, unseated, unseated.values()))

    async def _seat(self, game_id: str, stored: bytes) -> None:
        seating = json.decode(stored, type=_Seating)
        command = seating.queue.to_command(rated=not seating.bots)
        outcome = (
            command
            if isinstance(command, Refusal)
            else await self._creation.seat_match(game_id, command, seating.people, seating.bots)
        )
        if isinstance(outcome, Refusal):
            if outcome.code is RefusalCode.UNAVAILABLE:
                return
            log.error("A match could not be seated", cause=outcome.message)
            for player in seating.people:
                await self._store.remove(player, game_id)
        await self._store.mark_seated(game_id)

    async def _seated(self, player: PlayerId) -> QueueStatus | None:
        """The ticket, with its game if it has just been matched. None once that is played."""
        ticket = await self._store.read(player)
        if ticket and ticket.game_id and not ticket.is_seated:
            await self._seat_matches()
        status = await self._status(player)
        return None if status and status.game and _has_left(player, status.game) else status

    async def _status(self, player: PlayerId) -> QueueStatus | None:
        ticket = await self._store.read(player)
        if ticket is None:
            return None
        if ticket.game_id and ticket.is_seated:
            history = await self._histories.read(ticket.game_id)
            game = GameView(history, player) if history.steps else None  # or it has just been lost
            return QueueStatus(ticket.created_at, is_offered_bots=False, game=game)
        has_waited = self._clock.now() - ticket.created_at >= self._bot_offer_after
        takes_bots = not ticket.game_id and not json.decode(ticket.queue, type=_Queue).check_bots()
        return QueueStatus(ticket.created_at, has_waited and takes_bots, game=None)


def _has_left(player: PlayerId, game: GameView) -> bool:
    return game.table.has_ended or all(seat.player != player for seat in game.table.staying)
