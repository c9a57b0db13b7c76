import pytest

from tests.support.clients import events_of, versions_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match


@pytest.mark.parametrize(
    "rules", [{}, {"expert": True, "theme": "cars3"}], ids=["standard", "expert"]
)
async def test_guests_play_to_the_end_on_two_replicas_while_anybody_watches(
    ann, bob, anybody, other_server, rules
):
    match = await Match.seated(ann, bob.through(other_server), rules=rules)
    async with anybody.watch(match.id, BRIEF_UPDATE, afterVersion=0) as watcher:
        await ann.do("startGame", gameId=match.id)
        answers = await match.play()
        updates = await watcher.to_the_end()

    game = await anybody.game(match.id)
    assert game["status"] == "FINISHED"
    assert game["state"]["phase"] == "OVER"
    assert min(seat["rank"] for seat in game["seats"]) == 1
    assert versions_of(updates) == list(range(1, game["version"] + 1))
    assert events_of(updates)[-len(events_of(answers)) :] == events_of(answers)
