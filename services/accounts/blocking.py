"""A player's choice never to be seated with another."""

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import Leave, Remove
from domain.table.state import Status
from infra.stores.blocks import BlockStore
from infra.stores.players import PlayerStore
from projections.game_list import GameFilter
from services.moderation.actions import known_refusal
from services.play.commands import CommandRequest, Commands
from services.play.games import Games
from services.runtime.ids import is_id

MAX_BLOCKED = 1000


class Blocking:
    def __init__(
        self, blocks: BlockStore, players: PlayerStore, games: Games, commands: Commands
    ) -> None:
        self._blocks = blocks
        self._players = players
        self._games = games
        self._commands = commands

    async def blocked_by(self, player: str) -> list[str]:
        return await self._blocks.blocked_by(player)

    async def block(self, player: PlayerId, other: str) -> Refusal | None:
        if not (is_id(other) and await self._players.profiles([other])):
            return Refusal(
                RefusalCode.NOT_FOUND, "NO_SUCH_PLAYER", "There is no such player. Check the id."
            )
        if await self._blocks.person_behind(player) != player:
            return Refusal.not_allowed(
                "BOT_CANNOT_BLOCK", "A bot keeps to its owner's blocks. Block as its owner."
            )
        person = await self._blocks.person_behind(other)
        if person is None or person == player:
            return Refusal.invalid(
                "CANNOT_BE_BLOCKED", "Name another person, or one of their bots."
            )
        if len(await self.blocked_by(player)) >= MAX_BLOCKED:
            message = f"You have blocked {MAX_BLOCKED} players. Unblock one."
            return Refusal(RefusalCode.LIMIT_REACHED, "TOO_MANY_BLOCKS", message, limit=MAX_BLOCKED)
        await self._blocks.add(player, other, person)
        await self._part(player)
        return None

    async def unblock(self, player: PlayerId, other: str) -> None:
        if is_id(other):
            await self._blocks.remove(player, other)

    async def _part(self, player: PlayerId) -> None:
        """At tables that have not started. A running game is the player's to finish or resign."""
        apart = await self._blocks.blocked_with(player)
        for history in await self._games.histories(
            player, GameFilter(status=Status.OPEN, member=player)
        ):
            table = history.state
            for other in sorted(table.members & apart) if table.status is Status.OPEN else ():
                command = Remove(table.colors_of(other)[0]) if player == table.host else Leave()
                request = CommandRequest(player, history.stream_id, command)
                known_refusal(await self._commands.execute(request))
