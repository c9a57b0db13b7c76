import asyncio
import json

import pytest

from tests.support import documents

JSON = {"Content-Type": "application/json"}
GRAPHQL_JSON = "application/graphql-response+json"
SIGN_IN = "mutation { signInAsGuest { __typename } }"
GAME = "query ($id: ID!) { game(id: $id) { id } }"


def code_of(response):
    assert "Traceback" not in response.text
    (code,) = {error["extensions"]["code"] for error in response.json()["errors"]}
    return code


def cases(names, **by_id):
    return pytest.mark.parametrize(names, by_id.values(), ids=by_id)


@cases(
    "body",
    empty=b"",
    cut_short=b'{"query": "{ now }"',
    null=b"null",
    batch=b'[{"query": "{ now }"}]',
    no_query=b"{}",
    query_of_wrong_type=b'{"query": 7}',
    variables_of_wrong_type=b'{"query": "{ now }", "variables": []}',
    name_of_wrong_type=b'{"query": "{ now }", "operationName": {}}',
    invalid_utf8=b'{"query": "{ now } #\xff"}',
    invalid_utf8_in_a_key=b'{"query": "{ now }", "variables": {"\xff": 1}}',
    utf16='{"query": "{ now }"}'.encode("utf-16"),
    lone_surrogate=rb'{"query": "{ now }", "variables": {"id": "\ud800"}}',
    not_a_number=b'{"query": "{ now }", "variables": {"id": NaN}}',
    endless_number=b'{"query": "{ now }", "variables": {"id": %s}}' % (b"9" * 10_000),
    deep=b'{"query": "{ now }", "variables": {"id": %s}}' % (b"[" * 99_999 + b"]" * 99_999),
)
async def test_a_body_that_is_no_request_is_a_bad_request(http, server, body):
    response = await http.post(server.url, content=body, headers=JSON)

    assert (response.status_code, code_of(response)) == (400, "BAD_REQUEST")


@cases(
    ("query", "code"),
    empty=("", "GRAPHQL_PARSE_FAILED"),
    unclosed=("{ now", "GRAPHQL_PARSE_FAILED"),
    nul=("{ now \0 }", "GRAPHQL_PARSE_FAILED"),
    lone_surrogate=(r'{ game(id: "\ud800") { id } }', "GRAPHQL_PARSE_FAILED"),
    deep=("{ me " * 900 + "}" * 900, "TOO_DEEP"),
    long=("{" + " now" * 10_000 + "}", "TOO_MANY_TOKENS"),
    unknown_field=("{ then }", "GRAPHQL_VALIDATION_FAILED"),
    null_argument=("{ game(id: null) { id } }", "GRAPHQL_VALIDATION_FAILED"),
    endless_number=(
        f"{{ games(first: {'9' * 9999}) {{ __typename }} }}",
        "GRAPHQL_VALIDATION_FAILED",
    ),
    cycle=("{ ...A } fragment A on Query { ...A }", "GRAPHQL_VALIDATION_FAILED"),
    definition=("type Other { id: ID }", "GRAPHQL_VALIDATION_FAILED"),
    deferred=("{ ... @defer { now } }", "GRAPHQL_VALIDATION_FAILED"),
    two_operations=("query A { now } query B { now }", "BAD_REQUEST"),
)
async def test_a_bad_document_gets_a_coded_error(http, server, query, code):
    plain = await http.post(server.url, json={"query": query})
    modern = await http.post(server.url, json={"query": query}, headers={"Accept": GRAPHQL_JSON})

    assert (plain.status_code, code_of(plain)) == (200, code)
    assert (modern.status_code, code_of(modern)) == (400, code)
    assert modern.headers["content-type"].startswith(GRAPHQL_JSON)


@cases(
    ("query", "variables"),
    missing=(GAME, {}),
    null=(GAME, {"id": None}),
    wrong_type=(GAME, {"id": {"a": [True]}}),
    nested=(GAME, {"id": json.loads("[" * 500 + "]" * 500)}),
    beyond_32_bits=("query ($n: Int!) { games(first: $n) { __typename } }", {"n": 2**31}),
    null_over_default=("query ($n: Int = 1) { games(first: $n) { __typename } }", {"n": None}),
    null_condition=("query ($b: Boolean = true) { now @skip(if: $b) }", {"b": None}),
    inner_null_condition=(
        "query ($b: Boolean = true) { games { __typename @skip(if: $b) } }",
        {"b": None},
    ),
    no_rules=(documents.command("createGame"), {"input": {"rules": {}}}),
    null_rules=(documents.command("createGame"), {"input": {"rules": {"labyrinth": None}}}),
    unknown_enum=(documents.command("joinGame"), {"input": {"gameId": "", "color": "PINK"}}),
    unknown_field=(documents.command("joinGame"), {"input": {"gameId": "", "\0": 1}}),
)
async def test_bad_variables_are_invalid_input(http, server, query, variables):
    response = await http.post(server.url, json={"query": query, "variables": variables})

    assert (response.status_code, code_of(response)) == (200, "INVALID_INPUT")


@cases(
    ("method", "options", "status"),
    no_content_type=("POST", {"content": '{"query": "{ now }"}'}, 415),
    form=("POST", {"data": {"query": SIGN_IN}}, 415),
    subscription=("POST", {"json": {"query": documents.game_updates()}}, 400),
    put=("PUT", {"json": {"query": "{ now }"}}, 405),
    bad_host=("POST", {"json": {"query": "{ now }"}, "headers": {"Host": "a b/"}}, 400),
    delete=("DELETE", {}, 405),
    mutation_by_get=("GET", {"params": {"query": SIGN_IN}}, 405),
    get_without_query=("GET", {}, 400),
    get_with_bad_variables=("GET", {"params": {"query": "{ now }", "variables": "{"}}, 400),
    get_with_listed_variables=("GET", {"params": {"query": "{ now }", "variables": "[]"}}, 400),
)
async def test_a_request_sent_the_wrong_way_is_told_so(http, server, method, options, status):
    response = await http.request(method, server.url, **options)

    assert (response.status_code, code_of(response)) == (status, "BAD_REQUEST")
    assert status != 405 or "POST" in response.headers["allow"]


@pytest.mark.parametrize("escaped", ["%FF", "%ED%A0%80", "%00", "%"])
async def test_odd_bytes_in_the_address_get_a_coded_error(http, server, escaped):
    response = await http.get(f"{server.url}?query={escaped}")

    assert code_of(response) in {"GRAPHQL_PARSE_FAILED", "BAD_REQUEST"}


@pytest.mark.parametrize(
    "header",
    [
        ("Authorization", "Bearer"),
        ("Authorization", "Basic abc"),
        ("Authorization", b"Bearer \xff\xfe"),
        ("Authorization", "Bearer " + "a" * 30_000),
        ("Accept", b";;q=\xff,"),
        ("Cookie", '=;;"'),
        ("Host", "[odd"),
        ("Content-Type", "Application/JSON; charset=odd"),
    ],
    ids=lambda header: ascii(header)[:40],
)
async def test_an_odd_header_leaves_the_viewer_anonymous(http, server, header):
    response = await http.post(server.url, json={"query": "{ me { id } }"}, headers=[header])

    assert response.json() == {"data": {"me": None}}


async def test_a_client_that_leaves_halfway_through_its_body_leaves_no_trace(server, anybody):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        b"POST /graphql HTTP/1.1\r\nHost: localhost\r\n"
        b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
    )
    writer.write_eof()
    await reader.read()
    writer.close()

    assert await anybody.data("{ me { id } }") == {"me": None}
    assert "Traceback" not in server.log


async def test_a_query_can_be_sent_by_get_and_is_not_cached(http, server):
    response = await http.get(server.url, params={"query": GAME, "variables": '{"id": "none"}'})

    assert response.json() == {"data": {"game": None}}
    assert response.headers["cache-control"] == "no-store"


async def test_a_browser_at_the_endpoint_gets_graphiql(http, server):
    page = await http.get(server.url, headers={"Accept": "text/html"})

    assert page.headers["content-type"].startswith("text/html")
    assert "GraphiQL" in page.text


async def test_a_page_of_any_origin_may_send_a_token(http, server):
    origin = {"Origin": "https://school.example"}
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }

    preflight = await http.options(server.url, headers=origin | asked)
    answer = await http.post(server.url, json={"query": "{ now }"}, headers=origin)

    assert preflight.is_success
    assert "authorization" in preflight.headers["access-control-allow-headers"].lower()
    for response in (preflight, answer):
        assert response.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in response.headers
