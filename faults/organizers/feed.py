"""Follows the feed of public games from its beginning, and resumes by cursor."""

import asyncio
import time
from contextlib import aclosing
from random import Random

from faults.clients.client import Client
from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.organizers import documents
from faults.organizers.gathering import ORIGIN
from faults.organizers.record import Trouble

WANDERING_CHANCE = 0.05
RETRY_SECONDS = 1.0


async def read_feed(conditions: Conditions, random: Random) -> None:
    """Until it is cancelled. It starts again if a failover has taken its cursor's entry."""
    client = Client(conditions, random, ORIGIN, avoids_release=True)
    record = conditions.record.organized
    try:
        while True:
            began_at = time.monotonic()
            record.feed_readings.append([])
            try:
                await _follow(client, random, record.feed_readings[-1])
                cause = "its end"
            except Rejected as error:
                cause = str(error)
            record.troubles.append(Trouble(f"the feed gave {cause}", began_at, time.monotonic()))
            await asyncio.sleep(RETRY_SECONDS)
    finally:
        await client.disconnect()


async def _follow(client: Client, random: Random, ended: list[str]) -> None:
    variables = {"after": ""}
    request = {"query": documents.FEED, "variables": variables}
    async with aclosing(client.follow(lambda _: request)) as entries:
        async for entry in entries:
            variables["after"] = entry["cursor"]
            if entry["kind"] == "ENDED":
                ended.append(entry["game"]["id"])
            if random.random() < WANDERING_CHANCE:
                await client.move()
