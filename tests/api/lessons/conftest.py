import pytest

from tests.support.lessons import Classroom


@pytest.fixture
async def room(http, server):
    return await Classroom.created(http, server)
