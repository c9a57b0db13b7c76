"""The parts that count, without a server."""

import asyncio
import json
import socket

import pytest
from graphql import ExecutionResult, GraphQLError
from hypothesis import given, settings
from hypothesis import strategies as st

from api.graphql.answers import AnswerBuilder
from api.graphql.budgets import SMALL_BYTES, Budget, Budgets, Reservation
from api.graphql.engine import Engine
from api.graphql.errors import Rejected
from api.graphql.limits import RequestLimits
from api.schema import schema
from api.transport.write_buffer import WriteBuffer
from infra.settings import Settings
from services.runtime.overload import LoadShedder
from tests.support.clients import PATIENCE

SETTINGS = Settings()
ADDRESS_BYTES = SETTINGS.max_address_pending_bytes
TEXTS = st.text('"\\,[{a ')
VALUES = st.recursive(
    st.none() | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=10,
)


def test_greedy_addresses_leave_room_for_a_sheet_and_many_use_up_the_total():
    requests = Budgets(SETTINGS).requests
    for number in range(3):
        Reservation(requests, f"192.0.2.{number}").resize(ADDRESS_BYTES)

    with pytest.raises(Rejected, match="UNAVAILABLE"):
        Reservation(requests, "192.0.2.3").resize(ADDRESS_BYTES)
    for number in range(8):
        Reservation(requests, f"198.51.100.{number}").resize(SETTINGS.max_request_bytes)
    with pytest.raises(Rejected, match="UNAVAILABLE"):
        Reservation(requests, "192.0.2.3").resize(SMALL_BYTES + 1)
    Reservation(requests, "192.0.2.0").resize(SMALL_BYTES)


def test_without_rate_limits_only_the_total_is_bounded():
    held = Reservation(Budgets(Settings(rate_limits="off")).requests, "192.0.2.1")
    held.resize(SETTINGS.max_pending_bytes)

    with pytest.raises(Rejected, match="UNAVAILABLE"):
        held.add(1)


@pytest.mark.parametrize(
    "values", [b"[]," * 100_000, b'"\\\\",' * 100_000, (b"9" * 4000 + b",") * 900]
)
async def test_too_many_values_are_refused_before_any_is_built(values):
    engine, parsed = Engine(schema, object, SETTINGS, LoadShedder(SETTINGS)), []

    with pytest.raises(Rejected, match="TOO_MANY_VALUES"):
        await engine.decode(b"[%b1]" % values, parsed.append, engine.quota_of("", ""))
    assert not parsed


@settings(max_examples=25)
@given(VALUES)
def test_variables_within_the_limit_are_never_refused_unread(value):
    limits, variables = RequestLimits(SETTINGS), {"text": '",[{\\' * 5000, "list": []}
    with pytest.raises(Rejected):  # noqa: PT012
        while True:
            variables["list"] += [value] * 25
            limits.check_values(variables)
    del variables["list"][-25:]

    limits.check_text(json.dumps({"variables": variables}, indent=4).encode())


def test_the_aliases_in_the_paths_of_errors_count_towards_an_answer():
    errors = [GraphQLError("No.", path=["a" * 90_000, number]) for number in range(400)]
    draft = AnswerBuilder(RequestLimits(SETTINGS).answer_bytes, Budgets(SETTINGS).answers, "")

    with pytest.raises(Rejected, match="ANSWER_TOO_LARGE"):
        draft.encode(ExecutionResult({}, errors))


class Writer(asyncio.Protocol):
    def __init__(self, budget, seconds):
        self._options = (budget, seconds)
        self.is_lost = asyncio.Event()

    def connection_made(self, transport):
        self.buffer = WriteBuffer(transport, *self._options)

    def pause_writing(self):
        self.buffer.filled()

    def connection_lost(self, _error):
        self.buffer.emptied()
        self.is_lost.set()


@pytest.mark.parametrize(("room", "seconds"), [(2**23, 0.01), (2**20, 3600)], ids=["late", "full"])
async def test_a_client_that_reads_nothing_is_cut_and_its_room_given_back(room, seconds):
    budget = Budget("bytes", room, None, "query")
    ours, theirs = socket.socketpair()
    loop = asyncio.get_running_loop()
    transport, writer = await loop.connect_accepted_socket(lambda: Writer(budget, seconds), ours)

    with theirs:
        transport.write(bytes(2**22))
        writer.buffer.note_write(2**22, "")
        await asyncio.wait_for(writer.is_lost.wait(), PATIENCE)

    assert budget.has_room("", room)
