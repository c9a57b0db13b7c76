import pytest

from tests.support.moderation import new_moderator


@pytest.fixture
async def moderator(http, server):
    return await new_moderator(http, server)
