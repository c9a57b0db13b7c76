"""Players reach a server over TLS: through the Caddyfile, and through the Ingress."""

import itertools
import json
import re
import ssl

import httpx
import pytest

from api.web import PAGES
from infra.settings import Settings
from tests.deploy.programs import program
from tests.deploy.proxies import caddy, traefik
from tests.support.clients import PATIENCE, Client
from tests.support.documents import BRIEF_UPDATE, game_updates
from tests.support.servers import Server
from tests.support.tables import open_table

GUESTS = 20

_addresses = (f"127.0.8.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module", params=[caddy, traefik])
def proxy(request, tmp_path_factory):
    program(request.param.__name__)  # skips before anything is started
    urls = request.getfixturevalue("shared_urls") | {"TABLEE_GUESTS_PER_ADDRESS": f"{GUESTS}/1m"}
    with (
        Server(**urls, TABLEE_RATE_LIMITS="on", TABLEE_TRUSTED_PROXIES="127.0.0.1") as server,
        request.param(server, tmp_path_factory.mktemp("proxy")) as running,
    ):
        yield running


def from_a_new_address():
    transport = httpx.AsyncHTTPTransport(local_address=next(_addresses), verify=False)
    return httpx.AsyncClient(transport=transport, timeout=PATIENCE, trust_env=False)


@pytest.fixture
async def http():
    async with from_a_new_address() as client:
        yield client


@pytest.fixture
async def ann(http, proxy):
    return await Client(http, proxy).sign_in()


async def add_a_bot(host, game_id):
    return (await host.do("addBot", BRIEF_UPDATE, gameId=game_id, level="EASY"))["version"]


async def test_a_websocket_carries_updates(ann):
    game_id = await open_table(ann)
    credulous = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    credulous.check_hostname, credulous.verify_mode = False, ssl.CERT_NONE

    async with ann.socket(ssl=credulous) as socket:
        watcher = await socket.watch(game_id, BRIEF_UPDATE)
        await watcher.next()
        version = await add_a_bot(ann, game_id)

        assert (await watcher.next())["version"] == version


async def test_an_event_stream_is_not_held_back(http, proxy, ann):
    game_id = await open_table(ann)
    body = {"query": game_updates(BRIEF_UPDATE), "variables": {"gameId": game_id}}
    headers = {"Accept": "text/event-stream", "Authorization": f"Bearer {ann.token}"}

    async with http.stream("POST", proxy.url, json=body, headers=headers) as stream:
        updates = (
            json.loads(line.removeprefix("data:"))["data"]["gameUpdates"]
            async for line in stream.aiter_lines()
            if line.startswith("data:")
        )
        await anext(updates)
        version = await add_a_bot(ann, game_id)

        assert (await anext(updates))["version"] == version


async def test_every_page_is_served_with_its_files(http, proxy):
    pages = [re.sub(r"\{.*?\}", "any", page) for page in PAGES]
    files = re.findall(r'"(/static/[^"]+)"', (await http.get(proxy.address)).text)

    assert files
    for path in pages + files:
        assert (await http.get(proxy.address + path)).status_code == 200, path


async def test_a_request_of_the_largest_size_passes(http, proxy):
    body = json.dumps({"query": "{ __typename }"}).ljust(Settings().max_request_bytes)

    answer = await http.post(proxy.url, content=body, headers={"Content-Type": "application/json"})

    assert answer.json() == {"data": {"__typename": "Query"}}


@pytest.mark.parametrize(
    "path", ["/metrics", "/metrics/", "//metrics", "/%6Detrics", "/static/%2E%2E/metrics"]
)
async def test_the_metrics_are_hidden(http, proxy, path):
    assert (await http.get(proxy.address + path)).status_code == 404


async def test_each_address_has_its_own_limits_whatever_it_claims(http, proxy):
    async def is_let_in(client):
        answer = await Client(client, proxy).data("mutation { signInAsGuest { __typename } }")
        return answer["signInAsGuest"]["__typename"] == "SignedIn"

    for _ in range(GUESTS):
        assert await is_let_in(http)

    http.headers["X-Forwarded-For"] = next(_addresses)
    assert not await is_let_in(http)
    async with from_a_new_address() as neighbour:
        assert await is_let_in(neighbour)
