"""Every test that stores anything gets a real Postgres and a real Redis."""

import asyncio
import os

import pytest
from hypothesis import HealthCheck, settings

from infra.embedded import servers
from infra.migrations import migrate
from infra.postgres import database as postgres
from infra.settings import read_settings
from tests.support.clients import Client, http_client
from tests.support.servers import (
    Server,
    create_database,
    enterable_folder,
    environment_with,
    in_memory_if_roomy,
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--lengthy", action="store_true", help="Also run the longest tests.")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("lengthy") and not config.getoption("--lengthy"):
            item.add_marker(pytest.mark.skip(reason="Takes long: add --lengthy, as .ci/run does."))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TABLEE_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
async def no_task_outlives_its_test():
    """They all share one event loop."""
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
def embedded():
    """Settings that name a running Postgres and Redis. Shared: never stop or flush them."""
    with (
        enterable_folder(in_memory_if_roomy()) as folder,
        servers(read_settings(environment_with(TABLEE_DATA_DIR=folder))) as running,
    ):
        yield running


@pytest.fixture
async def database_url(embedded):
    """An empty database of this test's own."""
    return await create_database(embedded.database_url)


@pytest.fixture
async def database(database_url):
    async with postgres.connect(database_url) as connected:
        await migrate(connected)
        yield connected


@pytest.fixture
def own_urls(embedded, database_url):
    """The environment of a server whose database a test may harm."""
    return {"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="session")
def shared_urls(embedded):
    """The environment of `server` and `other_server`."""
    url = asyncio.run(create_database(embedded.database_url))
    return {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="session")
def server(shared_urls):
    """Shared: a test that stops or harms a server starts its own."""
    with Server(**shared_urls) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def other_server(shared_urls):
    """A second replica, on the same Postgres and Redis as `server`."""
    with Server(**shared_urls) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
async def http():
    async with http_client() as client:
        yield client


@pytest.fixture
def anybody(http, server):
    """Somebody who has not signed in."""
    return Client(http, server)


@pytest.fixture
async def ann(http, server):
    return await Client(http, server).sign_in()


@pytest.fixture
async def bob(http, server):
    return await Client(http, server).sign_in()


@pytest.fixture
async def cleo(http, server):
    return await Client(http, server).sign_in()
