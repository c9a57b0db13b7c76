import gc

from domain.table.aggregate import TABLE
from infra.eventlog.event_store import EventStore
from services.streams.histories import Histories
from tests.support.logs import Script


async def test_a_full_cache_forgets_the_oldest_game_that_nobody_uses(database):
    used, old, new = [await Script().store(database) for _ in range(3)]
    histories = Histories(TABLE, EventStore(database), cached_commands=len(new.steps))
    held = await histories.read(used.game_id)
    for game in (old, new):
        await histories.read(game.game_id)
    gc.collect()
    assert histories.get(used.game_id) is held
    assert histories.get(old.game_id).steps == []
    assert histories.get(new.game_id).steps == new.steps
