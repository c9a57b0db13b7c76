import pytest

from tests.support.classes import new_teacher


@pytest.fixture
async def teacher(http, server):
    return await new_teacher(http, server)


@pytest.fixture
async def colleague(http, server):
    """Has a login, and teaches nothing yet."""
    return await new_teacher(http, server)
