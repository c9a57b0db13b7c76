"""Two players of the peer's Labyrinth."""

from collections.abc import Sequence

from msgspec import Raw, Struct, field, json

from bench.peer.client import PLAYERS, Client, Lobby
from bench.table import Table


class _Maze(Struct, rename="camel", gc=False):
    tiles: list[int]
    target: int | None
    forbidden_arrow: str | None
    reachable: list[int] | None


class _Turn(Struct, rename="camel", gc=False):
    play_order_pos: int
    gameover: object = None


class State(Struct, gc=False):
    maze: _Maze = field(name="G")
    turn: _Turn = field(name="ctx")
    version: int = field(name="_stateID")

    @property
    def is_over(self) -> bool:
        return self.turn.gameover is not None

    @property
    def mover(self) -> int:
        return self.turn.play_order_pos


class _Sync(Struct):
    state: State


_UPDATES = json.Decoder(tuple[str, str, State, Raw])
_SYNCS = json.Decoder(tuple[str, str, _Sync])


class PeerTable(Table[State]):
    def __init__(self, lobby: Lobby, clients: Sequence[Client], seed: int) -> None:
        super().__init__(clients, seed)
        self._lobby = lobby
        self._clients = clients
        self._seats_to_leave: list[tuple[str, dict[str, str]]] = []

    async def start_game(self) -> None:
        self.game_id = (await self._lobby.post("create", numPlayers=PLAYERS))["matchID"]
        # All join before any connects: both rewrite the match's players, and one would be lost.
        self._seats = [
            await self._lobby.post(f"{self.game_id}/join", playerName=f"Guest {seat}")
            for seat in range(PLAYERS)
        ]
        for client, seat in zip(self._clients, self._seats, strict=True):
            event = await client.sync(self.game_id, seat["playerID"], seat["playerCredentials"])
            self.position = _SYNCS.decode(event)[2].state

    async def give_up(self) -> None:
        for client in self._clients:
            await client.sync(self.game_id)  # as a spectator, or closing would write to the match
        self._seats_to_leave += [(self.game_id, seat) for seat in self._seats]

    async def unlist_games_given_up(self) -> None:
        """It deletes a match that all have left. A listing that meets a deletion fails."""
        while self._seats_to_leave:
            match, seat = self._seats_to_leave.pop()
            player, credentials = seat["playerID"], seat["playerCredentials"]
            await self._lobby.post(f"{match}/leave", playerID=player, credentials=credentials)

    async def _next_position(self, seat: int) -> State:
        return _UPDATES.decode(await self._clients[seat].next_update())[2]

    def _send_move(self, seat: int) -> None:
        client, maze, version = self._clients[seat], self.position.maze, self.position.version
        if maze.reachable is None:
            client.make_move(version, "insertTile", *self._insertion(maze.forbidden_arrow))
        else:
            holds_target = [maze.tiles[cell] == maze.target for cell in maze.reachable]
            client.make_move(version, "movePawn", self._destination(maze.reachable, holds_target))
