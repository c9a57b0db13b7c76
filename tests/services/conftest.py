import pytest

from infra.postgres.database import connect


@pytest.fixture
async def shared_database(shared_urls, server):
    """The database behind `server` and `other_server`."""
    async with connect(shared_urls["DATABASE_URL"]) as connected:
        yield connected
