"""Checking a long new document holds up neither moves nor other callers' documents."""

import asyncio

import pytest

from api.graphql import operations
from api.graphql.engine import LIGHT_CHARACTERS, Engine
from api.graphql.errors import Rejected
from api.graphql.operations import GraphQLRequest
from api.schema import schema
from infra.settings import Settings
from services.runtime.overload import LoadShedder


def long(text):
    return GraphQLRequest(f"{text} # {'x' * LIGHT_CHARACTERS}")


@pytest.fixture
def engine():
    return Engine(schema, object, Settings(), LoadShedder(Settings()))


@pytest.fixture
def happened(monkeypatch):
    """Notes each pass of validation, and the turn of the loop that follows it."""
    notes, real_validate = [], operations.validate

    def validate(*arguments):
        notes.append("checked")
        asyncio.get_running_loop().call_soon(notes.append, "served")
        return real_validate(*arguments)

    monkeypatch.setattr(operations, "validate", validate)
    return notes


async def test_others_are_served_between_its_checks_even_after_a_refused_one(engine, happened):
    with pytest.raises(Rejected, match="GRAPHQL_PARSE_FAILED"):
        await engine.prepare(long("{"))

    await engine.prepare(long("{ now }"))

    assert happened == ["checked", "served", "checked", "served"]


async def test_a_crowd_that_brings_the_same_one_has_it_checked_twice_at_most(engine, happened):
    await asyncio.gather(*(engine.prepare(long("{ now }")) for _ in range(30)))

    assert happened.count("checked") <= 2 * 2


async def test_nobody_queues_behind_anothers_pauses(engine, monkeypatch):
    monkeypatch.setattr(operations, "PAUSE_SECONDS", 3600)
    paused = asyncio.create_task(engine.prepare(long("{ first: now }")))
    await asyncio.sleep(0)

    await engine.prepare(long("{ second: now }"))

    assert not paused.done()
    paused.cancel()
