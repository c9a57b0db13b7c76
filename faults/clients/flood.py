"""A guest who sends far more than the rate limit allows, from an address that players share."""

from contextlib import suppress
from random import Random

from faults.clients import documents
from faults.clients.client import Client
from faults.clients.conditions import Conditions, origin_of
from faults.clients.connections import Lost, Rejected

REQUESTS = 250


async def flood(conditions: Conditions) -> bool:
    """Whether every request was answered."""
    client = Client(conditions, Random(len(conditions.record.floods)), origin_of(0))
    with suppress(Lost, Rejected, TimeoutError):
        try:
            signed_in, *_ = await client.ask(documents.SIGN_IN)
            assert signed_in
            client.token = signed_in["token"]
            await client.disconnect()  # a connection has its token from the start
            answers = [await client.ask_once(documents.DRAW_NAME) for _ in range(REQUESTS)]
        finally:
            await client.disconnect()
        results = ((answer.get("data") or {}).get("result") or {} for answer in answers)
        conditions.record.floods.append(sum("name" in result for result in results))
        return True
    return False
