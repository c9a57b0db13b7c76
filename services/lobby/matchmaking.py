"""Quick match. The queue is in Postgres, and any replica makes matches from it."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime, timedelta

import structlog
from msgspec import Struct, json

from domain.actors import BotLevel, PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.registry import game_of
from domain.table.commands import Create
from domain.table.events import Visibility
from domain.table.state import Table
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from infra.stores.tickets import Ticket, TicketStore
from projections.history import History
from services.leaderboards.queries import Leaderboards
from services.lobby.creation import TableCreation
from services.lobby.pairing import tables_for
from services.lobby.queue_presence import PRESENCE, QueuePresence
from services.lobby.queues import Lineup, Queue, materials_in_demand
from services.lobby.wishes import Wishes
from services.play.views import GameView
from services.runtime.ids import id_from
from services.runtime.live_values import LiveValues
from services.streams.histories import Histories

log = structlog.get_logger()

MATCH_SECONDS = 0.25
BACKSTOP_SECONDS = 1.0
MOST_AT_ONCE = 500

_NOT_WAITING = Refusal.wrong_phase(
    "NOT_IN_QUEUE", "You are not waiting for a match. Ask for one with quickMatch."
)


class QueueStatus(Struct, frozen=True):
    """A ticket, as its player sees it."""

    since: datetime
    is_offered_bots: bool
    game: GameView | None
    other_materials: tuple[str, ...] = ()  # with which others wait for the same game


class Matchmaking:
    def __init__(
        self,
        store: TicketStore,
        blocks: BlockStore,
        creation: TableCreation,
        wishes: Wishes,
        histories: Histories[Table],
        leaderboards: Leaderboards,
        bot_offer_after: timedelta,
        clock: DatabaseClock,
    ) -> None:
        self._store = store
        self._blocks = blocks
        self._creation = creation
        self._wishes = wishes
        self._histories = histories
        self._leaderboards = leaderboards
        self._bot_offer_after = bot_offer_after
        self._clock = clock
        self._presence = QueuePresence(store, clock)
        self._followed = LiveValues(self._dated_statuses, backstop_seconds=BACKSTOP_SECONDS)
        self._in_demand: dict[str, tuple[str, ...]] = {}  # materials, by player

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
        is_playing = earlier and earlier.game and not _has_left(player, earlier.game)
        if not is_playing and (refusal := await self._creation.check_public_play(player)):
            return refusal
        if earlier and earlier.game and _has_left(player, earlier.game):
            await self._store.remove(player, earlier.game.game_id)
        queue = Queue.of(wanted)
        rating = await self._leaderboards.rating_of(player, wanted.options.pool)
        now = self._clock.now()
        await self._store.enqueue(player, json.encode(queue), rating, now, now + PRESENCE)
        return await self._status(player) or _NOT_WAITING

    async def cancel(self, player: PlayerId) -> QueueStatus | None:
        """Returns the ticket if it was too late."""
        await self._store.remove(player, None)
        return await self._seated(player)

    async def accept_bots(self, player: PlayerId, level: BotLevel) -> QueueStatus | Refusal:
        await self._presence.mark_present(player)
        ticket = await self._store.read(player)
        if ticket is None:
            return _NOT_WAITING
        queue = json.decode(ticket.queue, type=Queue)
        if refusal := self._creation.check_site(Visibility.PUBLIC) or queue.check_bots():
            return refusal
        await self._match([ticket], Lineup(queue, [player], [level] * (queue.size - 1)))
        return await self._seated(player) or _NOT_WAITING

    async def look(self, player: PlayerId) -> QueueStatus | None:
        """Looking at a ticket is what shows that its player is still there."""
        await self._presence.mark_present(player)
        return await self._status(player)

    async def follow(self, player: PlayerId) -> AsyncGenerator[QueueStatus | None, None]:
        """When the generator is closed, its player is no longer present."""
        began = time.monotonic()
        try:
            with self._presence.keeping(player), self._followed.follow(player) as statuses:
                async for at, status in statuses:
                    if at >= began:  # an older one may date from before they asked
                        yield status
        finally:
            await self.mark_gone(player)

    def keeping_present(self, player: PlayerId) -> AbstractContextManager[None]:
        return self._presence.keeping(player)

    async def mark_gone(self, player: PlayerId) -> None:
        await self._presence.mark_gone(player)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._presence.run())
            tasks.create_task(self._keep_matching())

    async def _keep_matching(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._make_matches()
                await self._seat_matches()
            self._followed.mark_all_stale()  # any replica may have matched them
            await asyncio.sleep(MATCH_SECONDS)

    async def _dated_statuses(
        self, players: list[PlayerId]
    ) -> dict[PlayerId, tuple[float, QueueStatus | None]]:
        at, statuses = time.monotonic(), await self._statuses(players)
        return {player: (at, statuses.get(player)) for player in players}

    async def _make_matches(self) -> None:
        if self._creation.check_site(Visibility.PUBLIC):
            return  # the tickets wait
        now = self._clock.now()
        queues: dict[bytes, dict[Ticket, frozenset[str]]] = defaultdict(dict)
        tickets = await self._store.waiting(now, MOST_AT_ONCE)
        apart = await self._blocks.blocked_with_each([ticket.player_id for ticket in tickets])
        for ticket in tickets:
            queues[ticket.queue][ticket] = apart[ticket.player_id]
        self._in_demand = materials_in_demand(queues)
        for stored, waiting in queues.items():
            queue = json.decode(stored, type=Queue)
            if queue.known_options() is None:
                continue
            for table in tables_for(waiting, queue.size, now):
                people = [PlayerId(ticket.player_id) for ticket in table]
                await self._match(table, Lineup(queue, people, []))

    async def _match(self, tickets: list[Ticket], lineup: Lineup) -> None:
        game_id = id_from(secrets.token_bytes())
        await self._store.match(game_id, tickets, json.encode(lineup), self._clock.now())

    async def _seat_matches(self) -> None:
        unseated = await self._store.unseated()
        await asyncio.gather(*map(self._seat, unseated, unseated.values()))

    async def _seat(self, game_id: str, stored: bytes) -> None:
        lineup = json.decode(stored, type=Lineup)
        command = lineup.queue.to_command(rated=not lineup.bots)
        outcome = (
            command
            if isinstance(command, Refusal)
            else await self._creation.seat_match(game_id, command, lineup.people, lineup.bots)
        )
        if isinstance(outcome, Refusal):
            if outcome.code is RefusalCode.UNAVAILABLE:
                return
            log.error("A match could not be seated", cause=outcome.message)
            for player in lineup.people:
                await self._store.remove(player, game_id)
        else:
            await self._wishes.lapse(outcome.history.state)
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
        if not (ticket.game_id and ticket.is_seated):
            return self._status_of(ticket, None)
        return self._status_of(ticket, await self._histories.read(ticket.game_id))

    async def _statuses(self, players: Sequence[PlayerId]) -> dict[str, QueueStatus]:
        """Of those who have a ticket, in two statements at most."""
        tickets = await self._store.read_each(players)
        seated = [ticket.game_id for ticket in tickets if ticket.game_id and ticket.is_seated]
        histories = await self._histories.read_each(seated) if seated else []
        games = {each.stream_id: each for each in histories if not each.needs_later_release}
        return {
            ticket.player_id: self._status_of(ticket, games.get(ticket.game_id or ""))
            for ticket in tickets
        }

    def _status_of(self, ticket: Ticket, game: History[Table] | None) -> QueueStatus:
        if ticket.game_id:
            # It has no step if the database has just lost it.
            view = GameView(game, PlayerId(ticket.player_id)) if game and game.steps else None
            return QueueStatus(ticket.created_at, is_offered_bots=False, game=view)
        queue = json.decode(ticket.queue, type=Queue)
        has_waited = self._clock.now() - ticket.created_at >= self._bot_offer_after
        in_demand = self._in_demand.get(ticket.player_id, ())
        return QueueStatus(
            ticket.created_at,
            is_offered_bots=has_waited and not queue.check_bots(),
            game=None,
            other_materials=tuple(each for each in in_demand if each != queue.material_id),
        )


def _has_left(player: PlayerId, game: GameView) -> bool:
    return game.table.has_ended or all(seat.player != player for seat in game.table.staying)
