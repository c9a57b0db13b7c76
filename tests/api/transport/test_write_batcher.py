import asyncio
from types import SimpleNamespace

from api.transport.write_batcher import SMALLEST_SLICE, WriteBatcher


async def test_a_crowd_is_written_to_in_order_with_turns_for_others_in_between():
    batcher, sent, crowd = WriteBatcher(), [], range(3 * SMALLEST_SLICE + 1)
    for number in crowd:
        batcher.add(SimpleNamespace(send_gathered=lambda number=number: sent.append(number)))

    progress = []
    for _ in range(4):
        await asyncio.sleep(0)
        progress.append(len(sent))

    assert sent == list(crowd)
    assert progress == [SMALLEST_SLICE, 2 * SMALLEST_SLICE, 3 * SMALLEST_SLICE, len(crowd)]
