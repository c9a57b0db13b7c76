"""What one request may hold, on every transport."""

import base64
import hashlib
import re
import uuid
from pathlib import Path

import msgspec
import pytest
from graphql import build_schema, get_introspection_query, get_operation_ast, parse
from websockets import ConnectionClosed

from api.graphql import operations
from api.graphql.cost import CostEstimator
from api.graphql.errors import Rejected
from api.graphql.limits import RequestLimits
from api.graphql.operations import GraphQLRequest, Operations
from api.graphql.prices import prices_of
from api.schema import schema
from bench.extras.limits import OVER_THE_LIMITS
from infra.settings import Settings
from services.packs.sheets.limits import MAX_FILE_BYTES
from tests.api.transports import TRANSPORTS, code_in
from tests.support import documents
from tests.support.clients import Client, raw_socket
from tests.support.documents import everything
from tests.support.servers import Server

PAGE = Path(__file__).parents[3] / "docs" / "limits.md"
on_every_transport = pytest.mark.parametrize("send", TRANSPORTS)


def cost_of(query, of_schema=schema, **variables):
    document = parse(query)
    return (
        CostEstimator(of_schema, document, get_operation_ast(document), variables).estimate().cost
    )


def persisted(query):
    digest = hashlib.sha256(query.encode()).hexdigest()
    return {"extensions": {"persistedQuery": {"version": 1, "sha256Hash": digest}}}


@on_every_transport
async def test_a_request_past_a_limit_is_told_which(send, http, anybody):
    for name, (code, body) in OVER_THE_LIMITS.items():
        answer = await send(http, anybody, body)

        assert code_in(answer) == code, name
        assert f"{answer['errors'][0]['extensions']['limit']:,}" in PAGE.read_text()


@on_every_transport
async def test_what_real_clients_ask_for_is_within_the_limits(send, http, ann):
    sheet = base64.b64encode(b"\0" * MAX_FILE_BYTES).decode()
    for query, variables in [
        (get_introspection_query(input_value_deprecation=True, one_of=True), {}),
        (documents.game(everything("Game")), {"id": "none"}),
        ("{ games(first: 100) { edges { node { id seats { color player { id name } } } } } }", {}),
        (
            f"query ($file: String!) {{ packPreview(input: {{file: $file}})"
            f" {everything('PackPreviewResult')} }}",
            {"file": sheet},
        ),
    ]:
        answer = await send(http, ann, {"query": query, "variables": variables})

        assert answer.keys() == {"data"}


async def test_a_known_document_is_weighed_again_for_other_page_sizes(anybody):
    query = """query ($games: Int! = 100, $events: Int!) {
        games(first: $games) { edges { node { events(first: $events) { version at } } } }
    }"""

    assert "errors" not in await anybody.request(query, events=1)
    assert code_in(await anybody.request(query, events=1000)) == "TOO_COSTLY"
    assert code_in(await anybody.request(query, events=1000.0)) == "TOO_COSTLY"
    assert "errors" not in await anybody.request(query, events=1000, games=1)


def test_a_negative_page_size_pays_for_nothing_else():
    assert cost_of("{ games(first: -100) { edges { cursor } } }") > cost_of("{ now }")


def test_a_past_state_costs_more_than_the_present_one():
    state = '{ game(id: "") { state%s { __typename } } }'

    assert cost_of(state % "(atVersion: 1)") == cost_of(state % "") + 200


def test_a_list_that_has_no_price_is_taken_to_be_long():
    later = build_schema("type Query { a: A } type A { all: [A] page(first: Int): [A] n: Int }")

    assert cost_of("{ a { all { all { n } } } }", later) > 100 * 100
    assert cost_of("{ a { page(first: 5000) { n } } }", later) > 5000
    assert cost_of("{ a { page { n } } }", later) > 100


def test_every_price_is_that_of_a_field_in_the_schema():
    prices = prices_of(schema)
    for key in {*prices.lengths, *prices.surcharges, *prices.rationed}:
        type_name, field, argument = re.fullmatch(r"(\w+)\.(\w+)(?:\((\w+):\))?", key).groups()

        assert argument in {None, *schema.type_map[type_name].fields[field].args}


async def test_each_limit_follows_its_setting_and_origins_theirs(shared_urls, http):
    small = {
        "REQUEST_BYTES": (400, "REQUEST_TOO_LARGE", "{ now }" + " " * 400),
        "CHARACTERS": (200, "DOCUMENT_TOO_LONG", "{ now }" + " " * 200),
        "TOKENS": (30, "TOO_MANY_TOKENS", "{" + " now" * 29 + "}"),
        "DEPTH": (2, "TOO_DEEP", "{ games { pageInfo { endCursor } } }"),
        "ALIASES": (1, "TOO_MANY_ALIASES", "{ a: now b: now }"),
        "COST": (110, "TOO_COSTLY", "{ now me { id } myTicket { since } }"),
        "COMPARISONS": (20, "TOO_REPETITIVE", "{ me {" + " id" * 20 + "} }"),
    }
    settings = {f"TABLEE_MAX_{name}": most for name, (most, _, _) in small.items()}
    settings |= {"TABLEE_MAX_VALUES": 1, "TABLEE_INIT_SECONDS": 1}
    settings |= {"TABLEE_CORS_ORIGINS": "https://a.example, https://b.example"}

    async def allowed(origin):
        response = await http.post(server.url, json={"query": "{now}"}, headers={"Origin": origin})
        return response.headers.get("access-control-allow-origin")

    with Server(**shared_urls, **settings) as server:
        client = Client(http, server)
        async with raw_socket(server) as silent:
            for send in TRANSPORTS:
                at_the_limits = {"query": "{ a: now me { id } }", "variables": {"a": 1}}
                assert "errors" not in await send(http, client, at_the_limits)
                two_values = {"query": "{ now }", "variables": {"a": [1]}}
                assert code_in(await send(http, client, two_values)) == "TOO_MANY_VALUES"
                for _, code, query in small.values():
                    assert code_in(await send(http, client, {"query": query})) == code
            with pytest.raises(ConnectionClosed) as closed:
                await silent.recv()
        assert closed.value.rcvd.code == 4408
        assert await allowed("https://b.example") == "https://b.example"
        assert await allowed("https://c.example") is None


async def test_a_body_of_unknown_length_is_cut_off_at_the_limit(http, server):
    async def chunks():
        for _ in range(5):
            yield b" " * 2**20

    headers = {"Content-Type": "application/json"}
    response = await http.post(server.url, content=chunks(), headers=headers)

    assert (response.status_code, code_in(response.json())) == (413, "REQUEST_TOO_LARGE")


def test_the_docs_list_every_limit_with_its_default():
    rows = PAGE.read_text().splitlines()
    for setting in msgspec.structs.fields(Settings):
        if setting.name.startswith("max_"):
            assert any(
                setting.encode_name in row and f" {setting.default:,} " in row for row in rows
            )


@on_every_transport
async def test_a_persisted_query_is_sent_once_and_then_named_by_its_hash(send, http, ann):
    query = f"{{ me {{ id }} }} # {uuid.uuid4()}"
    me = {"data": {"me": {"id": ann.id}}}

    unknown = await send(http, ann, persisted(query))
    forged = await send(http, ann, persisted(query) | {"query": "{ now }"})
    still_unknown = await send(http, ann, persisted(query))

    assert code_in(unknown) == code_in(still_unknown) == "PERSISTED_QUERY_NOT_FOUND"
    assert code_in(forged) == "BAD_REQUEST"
    assert await send(http, ann, persisted(query) | {"query": query}) == me
    assert await send(http, ann, persisted(query)) == me
    for odd in (7, {}, {"version": 2, "sha256Hash": ""}, {"version": 1, "sha256Hash": []}):
        answer = await send(http, ann, {"extensions": {"persistedQuery": odd}})
        assert code_in(answer) == "BAD_REQUEST"


async def test_a_persisted_mutation_cannot_be_sent_by_get(http, server, anybody):
    mutation = "mutation { signInAsGuest { __typename } }"
    await anybody.data(mutation)

    extensions = msgspec.json.encode(persisted(mutation)["extensions"]).decode()
    response = await http.get(server.url, params={"extensions": extensions})

    assert response.status_code == 405


def test_the_least_used_persisted_queries_are_forgotten(monkeypatch):
    monkeypatch.setattr(operations, "CACHED_BYTES", 50_000)
    known = Operations(schema, RequestLimits(Settings()))

    def prepare(request):
        return known.prepare(request, known.digest_of(request))

    for number in range(100):
        prepare(GraphQLRequest(f"{{ now }} # {number}"))

    assert prepare(GraphQLRequest(**persisted("{ now } # 99"))).cost == cost_of("{ now }")
    with pytest.raises(Rejected, match="PERSISTED_QUERY_NOT_FOUND"):
        prepare(GraphQLRequest(**persisted("{ now } # 0")))
