"""Public tournaments of Labyrinth: rounds between guests, and an arena of bot accounts."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial
from uuid import uuid4

from faults.clients.client import Client
from faults.clients.connections import Rejected
from faults.clients.setups import LABYRINTH, LONG_CLOCK_SECONDS
from faults.organizers import documents
from faults.organizers.gathering import Gathering, accepted
from faults.organizers.record import Score
from faults.record import Json

GUESTS = 5  # the last comes late, and so brings a bye
ROUNDS: Json = {"format": "ROUNDS", "rounds": 3, "breakSeconds": 1}
MOVES_IN_A_ROUND = 2
BOTS = 6
BOTS_OF_AN_OWNER = 6
ARENA_SECONDS = 60
ARENA: Json = {"format": "ARENA", "minutes": ARENA_SECONDS // 60, "forBots": True}
MOVES_IN_AN_ARENA = 6  # three turns, after which a resignation has no penalty
HOSTS_POLL_SECONDS = 0.5


class _Tournament(Gathering):
    """An entrant resigns after a few moves, and the last entrant joins after the start."""

    async def _host(
        self, host: Client, entrants: Sequence[Client], terms: Json, moves: int, seconds: float = 0
    ) -> bool:
        """Whether it finished by itself. Closing ends it, unless it is given `seconds` to run."""
        terms = terms | {"commandId": uuid4().hex, "rules": LABYRINTH, "visibility": "PUBLIC"}
        terms["turnSeconds"] = LONG_CLOCK_SECONDS
        id_ = (await accepted(host, documents.CREATE_TOURNAMENT, input=terms))["id"]
        async with self._players() as add_player:
            for entrant in entrants:
                if entrant is entrants[-1]:
                    await _send(host, "startTournament", id_)
                await _send(entrant, "joinTournament", id_)
                add_player(partial(self._take_turn, entrant, id_, Counter(), moves))
            self._started.set()
            return await self._see_out(host, id_, seconds)

    async def _see_out(self, host: Client, id_: str, seconds: float) -> bool:
        """The time of an outage does not count against it."""
        waited, was_ended = 0.0, False
        while (found := await accepted(host, documents.STANDINGS, id=id_))["status"] != "FINISHED":
            if found["status"] != "RUNNING":
                raise Rejected(f"startTournament was acknowledged, and it is {found['status']}")
            if self._conditions.is_closing and not seconds:
                await _send(host, "endTournament", id_)  # each time, as a failover may lose it
                was_ended = True
            if seconds or was_ended:
                waited += HOSTS_POLL_SECONDS
            if waited > seconds + self._conditions.patience_seconds:
                self._record.overdue.append(f"tournament {id_} is still running")
                return False
            await asyncio.sleep(HOSTS_POLL_SECONDS)
        self._record.ended.append(id_)
        nodes = (edge["node"] for edge in found["standings"]["edges"])
        self._record.standings[id_] = {
            node["player"]["id"]: Score(node["played"], node["points"]) for node in nodes
        }
        return not was_ended

    async def _take_turn(self, entrant: Client, id_: str, made: Counter[str], moves: int) -> None:
        """The query also tells an arena that the entrant is present."""
        game = (await accepted(entrant, documents.ENTRY, id=id_))["myGame"]
        if game and await self._move(entrant, game, resigns=made[game["id"]] >= moves):
            made[game["id"]] += 1


class Rounds(_Tournament):
    async def run(self) -> None:
        guests = [await self._guest() for _ in range(GUESTS)]
        await self._host(await self._account(), guests, ROUNDS, MOVES_IN_A_ROUND)


class Arena(_Tournament):
    async def run(self) -> None:
        asked_for = self._conditions.arena_bots
        bots: list[Client] = []
        for number in range(asked_for or BOTS):
            if number % BOTS_OF_AN_OWNER == 0:
                owner = await self._account()
            bots.append(self._client((await accepted(owner, documents.CREATE_BOT))["token"]))
        seconds = ARENA_SECONDS if asked_for else 0
        has_run_out = await self._host(owner, bots, ARENA, MOVES_IN_AN_ARENA, seconds)
        self._record.arenas_run_out += has_run_out


async def _send(client: Client, name: str, tournament_id: str) -> None:
    await accepted(client, documents.order(name, "tournamentId"), id=tournament_id)
