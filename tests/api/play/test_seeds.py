import time
from datetime import UTC, datetime

from infra.postgres.clock import DatabaseClock
from tests.support.clients import Client
from tests.support.in_process import serving_in_this_process
from tests.support.labyrinth_match import Match

ENDING = "{ __typename events { at } game { fairness { seed } } }"


def freeze_the_clock(monkeypatch):
    moment = datetime.now(UTC)

    monkeypatch.setattr(time, "time", moment.timestamp)
    monkeypatch.setattr(time, "time_ns", lambda: int(moment.timestamp() * 1e9))
    monkeypatch.setattr(DatabaseClock, "now", lambda _clock: moment)


async def test_games_created_under_a_frozen_clock_have_different_seeds(http, own_urls, monkeypatch):
    async with serving_in_this_process(own_urls) as server:
        ann = await Client(http, server).sign_in()
        endings = []
        with monkeypatch.context() as frozen:
            freeze_the_clock(frozen)
            for _ in range(3):
                match = await Match.seated(ann)
                endings.append(await ann.do("leaveGame", ENDING, gameId=match.id))

    assert len({event["at"] for ending in endings for event in ending["events"]}) == 1
    assert len({ending["game"]["fairness"]["seed"] for ending in endings}) == 3
