"""Work that waits for a thread is refused once too much waits, and is taken again afterwards."""

import asyncio

import pytest

from domain.refusals import RefusalCode
from infra.settings import read_settings
from services import wiring
from services.accounts import logins
from services.packs import authoring, workers
from services.runtime.errors import Refused
from services.runtime.overload import BUSY

ADDRESS = "192.0.2.1"
ROOM = 2
UPLOAD = authoring.Upload(name="Mine", language="en", file="", only_my_cards=False)


@pytest.fixture
async def services(own_urls, monkeypatch):
    monkeypatch.setattr(logins, "MAX_WAITING", ROOM)
    monkeypatch.setattr(workers, "MAX_WAITING", ROOM)
    async with wiring.replica(read_settings(own_urls), serves=False) as running:
        yield running


async def busy_among(works):
    outcomes = await asyncio.gather(*works, return_exceptions=True)
    return [isinstance(each, Refused) and each.refusal == BUSY for each in outcomes]


async def test_a_sign_in_that_is_turned_away_counts_as_no_wrong_guess(services):
    def guess():
        return services.accounts.logins.sign_in(ADDRESS, "somebody", "a password")

    assert await busy_among([guess() for _ in range(ROOM + 20)]) == [False] * ROOM + [True] * 20
    assert (await guess()).code is RefusalCode.WRONG_CREDENTIALS


async def test_registering_and_recovering_wait_in_the_same_room(services):
    def recover():
        return services.accounts.logins.recover(ADDRESS, "somebody", "a code", "a password")

    register = services.accounts.logins.register("any", ADDRESS, "somebody", "a password")

    assert await busy_among([recover(), recover(), register]) == [False, False, True]


async def test_sheets_wait_in_a_room_of_their_own(services):
    def preview():
        return services.packs.authoring.preview("any", ADDRESS, UPLOAD)

    assert await busy_among([preview() for _ in range(ROOM + 1)]) == [False] * ROOM + [True]
    assert await busy_among([preview()]) == [False]
