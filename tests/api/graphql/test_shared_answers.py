import asyncio

from api.graphql import shared_answers
from api.graphql.shared_answers import MAX_BYTES, Answer, SharedAnswers


def making(text):
    async def make():
        await asyncio.sleep(0)
        return Answer(text)

    return make


async def test_when_the_one_who_makes_an_answer_leaves_the_next_makes_it_for_the_rest():
    shared = SharedAnswers()
    makers = [asyncio.Event().wait, making(b"second"), making(b"third")]
    first, *others = [asyncio.create_task(shared.get("key", make)) for make in makers]
    await asyncio.sleep(0)

    first.cancel()

    assert await asyncio.gather(*others) == [Answer(b"second")] * 2


async def test_an_answer_is_shared_only_while_it_is_fresh(monkeypatch):
    now = 0
    monkeypatch.setattr(shared_answers, "monotonic", lambda: now)
    shared = SharedAnswers()
    await shared.get("key", making(b"old"))
    assert await shared.get("key", making(b"new")) == Answer(b"old")

    now += shared_answers.FRESH_SECONDS

    assert await shared.get("key", making(b"new")) == Answer(b"new")


async def test_large_answers_are_not_kept():
    shared = SharedAnswers()

    await shared.get("small", making(b"{}"))
    assert "small" in shared
    await shared.get("large", making(bytes(MAX_BYTES)))
    assert "large" not in shared
