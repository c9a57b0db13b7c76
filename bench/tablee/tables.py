"""Two guests at a public table, who send what the web client sends."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import json

from bench.failure import Failure
from bench.table import Table
from bench.tablee.client import Json, post_command, result_from
from bench.tablee.pages import Browser
from bench.tablee.updates import SEATS, Journey, Maze, Message, State, Update

TURN_SECONDS = 600  # the clocks run, but none runs out and plays a move of its own


class GuestTable(Table[Update[State]]):
    name: str
    decoder: json.Decoder[Message[State]]

    def __init__(self, browsers: Sequence[Browser], seed: int) -> None:
        super().__init__([browser.client for browser in browsers], seed)
        self._browsers = browsers

    async def start_game(self) -> None:
        """Both have the game's page open from its waiting room on."""
        host, guest = self._browsers
        created = await host.client.do(
            "createGame", rules={self.name: {}}, color=SEATS[0], turnSeconds=TURN_SECONDS
        )
        self.game_id = created["game"]["id"]
        for browser in self._browsers:
            await browser.open_game(self.name, self.game_id)
        await guest.client.do("joinGame", gameId=self.game_id, color=SEATS[1])
        started = await host.client.do("startGame", gameId=self.game_id)
        for browser in self._browsers:
            self.position = self._decoded(await browser.client.update_to(started["version"]))
            self._study(await browser.read_board(self.name, self.game_id))

    async def give_up(self) -> None:
        await self._browsers[0].client.do("leaveGame", gameId=self.game_id)

    async def unlist_games_given_up(self) -> None:
        """Only open and running games are listed."""

    def _study(self, board: Json) -> None:
        """Notes what later updates will not repeat."""

    async def _next_position(self, seat: int) -> Update[State]:
        _, message = await self._browsers[seat].client.next_update()
        return self._decoded(message)

    def _decoded(self, message: bytes) -> Update[State]:
        payload = self.decoder.decode(message).payload
        if payload.errors:
            raise Failure(f"An update came with errors: {payload.errors}")
        return payload.data.game_updates

    def _send(self, seat: int, command: str, **fields: Any) -> None:
        self._browsers[seat].client.send(
            command, gameId=self.game_id, expectedVersion=self.position.version, **fields
        )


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


class HttpTable(LabyrinthTable):
    """Its moves go over HTTP, as do the web client's while its socket is down."""

    async def start_game(self) -> None:
        await super().start_game()
        for browser in self._browsers:
            await browser.http.connect()

    def _send(self, seat: int, command: str, **fields: Any) -> None:
        http, token = self._browsers[seat].http, self._browsers[seat].token
        version = self.position.version
        post_command(http, token, command, gameId=self.game_id, expectedVersion=version, **fields)

    async def _next_position(self, seat: int) -> Update[Maze]:
        await result_from(self._browsers[seat].http)
        return await super()._next_position(seat)


class MayageTable(GuestTable[Journey]):
    """Its players wander, and guess."""

    name = "mayage"
    decoder = json.Decoder(Message[Journey])

    def _send_move(self, seat: int) -> None:
        command, fields = guessed_move(self.position.game.state, self._random)
        self._send(seat, command, **fields)


def guessed_move(journey: Journey, random: Random) -> tuple[str, Json]:
    """A command of Mayage, and its input."""
    if card := journey.card:
        answer = random.choice(card.choices or [str(random.randrange(13))])
        return "answerCard", {"draw": card.draw, "answer": answer}
    return ("rollDie", {}) if journey.phase == "ROLL" else ("walk", random.choice(journey.walks))
