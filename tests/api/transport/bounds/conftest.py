"""One server with small bounds. A test is its trusted proxy, and so comes from any address."""

import itertools

import pytest

from tests.support.clients import Client, http_client
from tests.support.raw_http import RawConnection
from tests.support.servers import Server

MEGABYTE = 2**20
ADDRESS_CONNECTIONS = 8
_addresses = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="package")
def bounded(shared_urls):
    with Server(
        **shared_urls,
        TABLEE_RATE_LIMITS="on",
        TABLEE_SHARE_PERCENT=100,
        TABLEE_TRUSTED_PROXIES="127.0.0.1",
        TABLEE_MAX_REQUEST_BYTES=MEGABYTE,
        TABLEE_MAX_ANSWER_BYTES=12 * MEGABYTE,
        TABLEE_MAX_ADDRESS_PENDING_BYTES=2 * MEGABYTE,
        TABLEE_MAX_PENDING_BYTES=64 * MEGABYTE,
        TABLEE_MAX_ADDRESS_CONNECTIONS=ADDRESS_CONNECTIONS,
        TABLEE_MAX_OPERATIONS=32,
    ) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="package")
def strict(shared_urls):
    """Trusts no proxy, and waits for little."""
    with Server(
        **shared_urls,
        TABLEE_RATE_LIMITS="on",
        TABLEE_MAX_ADDRESS_CONNECTIONS=ADDRESS_CONNECTIONS,
        TABLEE_MAX_CONNECTIONS=2,
        TABLEE_INIT_SECONDS=600,
        TABLEE_STALL_SECONDS=2,
        TABLEE_BODY_SECONDS=3,
        TABLEE_IDLE_SECONDS=7,
    ) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
async def connect():
    opened = []

    async def open_one(server, first=b""):
        opened.append(await RawConnection.open(server, first))
        return opened[-1]

    yield open_one
    for connection in opened:
        connection.close()


class Place:
    """An address that no other test uses."""

    def __init__(self, http, server):
        address = next(_addresses)
        self.header = f"X-Forwarded-For: {address}"
        self.headers = {"X-Forwarded-For": address}
        http.headers.update(self.headers)
        self.client = Client(http, server)

    def socket(self, **options):
        return self.client.socket(additional_headers=self.headers, **options)


@pytest.fixture
async def school(bounded):
    async with http_client() as http:
        yield Place(http, bounded)


@pytest.fixture
async def home(bounded):
    async with http_client() as http:
        yield Place(http, bounded)
