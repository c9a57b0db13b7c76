import asyncio

import pytest

from tests.support.clients import Client, http_client
from tests.support.tournaments import with_login


@pytest.fixture(scope="session")
def registered(server):
    """One for all the tests, as a password takes long to hash."""

    async def sign_up():
        async with http_client() as http:
            return await with_login(http, server)

    return asyncio.run(sign_up())


@pytest.fixture
def host(http, server, registered):
    return Client(http, server, registered.token, registered.id)
