from contextlib import AsyncExitStack

import pytest

from services.runtime import concurrency
from services.runtime.errors import Refused
from services.runtime.overload import BUSY


async def test_one_address_gets_only_its_part_and_a_refusal_holds_nothing(monkeypatch):
    monkeypatch.setattr(concurrency, "PATIENCE_SECONDS", 0.01)
    room = concurrency.ConcurrencyLimit(in_all=3, per_address=2)

    for _ in range(2):
        async with AsyncExitStack() as held:
            for address, is_let_in in [(1, True), (1, True), (1, False), (2, True), (3, False)]:
                entering = held.enter_async_context(room.taken_by(f"192.0.2.{address}"))
                if is_let_in:
                    await entering
                else:
                    with pytest.raises(Refused, match=BUSY.message):
                        await entering
