"""A person's ticket, challenges and wishes for a rematch lapse when they start another game."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import Leave
from domain.table.state import Status, Table
from infra.errors import Unavailable
from infra.stores.tickets import TicketStore
from projections.game_list import GameList
from services.play.commands import CommandRequest, Commands
from services.streams.histories import Histories


class Wishes:
    def __init__(
        self,
        tickets: TicketStore,
        game_list: GameList,
        histories: Histories[Table],
        commands: Commands,
    ) -> None:
        self._tickets = tickets
        self._game_list = game_list
        self._histories = histories
        self._commands = commands
        self._cancellers: list[Callable[[Sequence[PlayerId]], Awaitable[None]]] = []

    def on_lapse(self, cancel: Callable[[Sequence[PlayerId]], Awaitable[None]]) -> None:
        self._cancellers.append(cancel)

    async def lapse(self, started: Table) -> None:
        """Those of the people at that table. A bot account may play many games at once."""
        people = sorted({seat.player for seat in started.seats if not seat.is_bot})
        if not people:
            return
        with suppress(Unavailable):  # the game has started all the same
            await self._tickets.remove_waiting(people)
            for cancel in self._cancellers:
                await cancel(people)
            for game_id in await self._game_list.rematches_joined_by(people):
                for person in people:
                    await self._leave(game_id, person)

    async def _leave(self, game_id: str, person: PlayerId) -> None:
        """Only at a version that has not started, since leaving after that is resigning."""
        while True:
            table = (await self._histories.read(game_id)).state
            if table.status is not Status.OPEN or not table.colors_of(person):
                return
            request = CommandRequest(person, game_id, Leave(), expected_version=table.version)
            outcome = await self._commands.execute(request)
            if not (isinstance(outcome, Refusal) and outcome.code is RefusalCode.VERSION_CONFLICT):
                return
