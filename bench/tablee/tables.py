"""Two guests at a public table, who send what the web client sends."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from bench.failure import Failure
from bench.table import Table
from bench.tablee import documents
from bench.tablee.client import Client, Json
from bench.tablee.updates import SEATS, Journey, Maze, Message, State, Update

TURN_SECONDS = 600  # the clocks run, but none runs out and plays a move of its own


class GuestTable(Table[Update[State]]):
    name: str
    decoder: json.Decoder[Message[State]]

    def __init__(self, clients: Sequence[Client], seed: int) -> None:
        super().__init__(clients, seed)
        self._clients = clients

    async def start_game(self) -> None:
        host, guest = self._clients
        created = await host.do(
            "createGame", rules={self.name: {}}, color=SEATS[0], turnSeconds=TURN_SECONDS
        )
        self.game_id = created["game"]["id"]
        await guest.do("joinGame", gameId=self.game_id, color=SEATS[1])
        started = await host.do("startGame", gameId=self.game_id)
        for client in self._clients:
            await client.ask(documents.READ_TERMS, id=self.game_id)
            board = await client.ask(documents.read_board(self.name), id=self.game_id)
            self._study(board["state"])
            client.follow(self.name, self.game_id, started["version"])
        self.position = await self._next_position(0)
        await guest.next_version()

    def _study(self, board: Json) -> None:
        """Notes what later updates will not repeat."""

    async def _next_position(self, seat: int) -> Update[State]:
        _, message = await self._clients[seat].next_update()
        payload = self.decoder.decode(message).payload
        if payload.errors:
            raise Failure(f"An update came with errors: {payload.errors}")
        return payload.data.game_updates

    def _send(self, seat: int, command: str, **fields: Any) -> None:
        version = self.position.version
        self._clients[seat].send(command, gameId=self.game_id, expectedVersion=version, **fields)


class LabyrinthTable(GuestTable[Maze]):
    name = "labyrinth"
    decoder = json.Decoder(Message[Maze])

    def _study(self, board: Json) -> None:
        tiles = [board["spare"], *(tile for row in board["tiles"] for tile in row)]
        self._tile_showing = {
            tile["token"]["number"]: tile["number"] for tile in tiles if tile["token"]
        }

    def _send_move(self, seat: int) -> None:
        maze = self.position.game.state
        if maze.phase == "INSERT":
            arrow, quarter_turns = self._insertion(maze.forbidden_arrow)
            self._send(seat, "insertTile", arrow=arrow, quarterTurns=quarter_turns)
        else:
            wanted = maze.target and self._tile_showing[maze.target.number]
            holds_target = [
                maze.tiles[cell.row][cell.column].number == wanted for cell in maze.reachable
            ]
            self._send(seat, "movePawn", to=self._destination(maze.reachable, holds_target))


class MayageTable(GuestTable[Journey]):
    """Its players wander, and guess."""

    name = "mayage"
    decoder = json.Decoder(Message[Journey])

    def _send_move(self, seat: int) -> None:
        journey = self.position.game.state
        if card := journey.card:
            answer = self._random.choice(card.choices or [str(self._random.randrange(13))])
            self._send(seat, "answerCard", draw=card.draw, answer=answer)
        elif journey.phase == "ROLL":
            self._send(seat, "rollDie")
        else:
            self._send(seat, "walk", **self._random.choice(journey.walks))
