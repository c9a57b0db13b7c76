"""A release enforces today's bans, and goes on rating games after today's code has voided one."""

import pytest

from tests.support.accounts import rated_game
from tests.support.commands import tablee
from tests.support.moderation import do, new_moderator
from tests.support.servers import Server
from tests.support.tables import fetch, guests

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

STANDING = "{ standing(pool: LABYRINTH) { played } }"


async def test_what_a_release_has_rated_stands_and_can_be_voided(release, own_urls, http):
    with Server(command=[release.tablee], **own_urls) as old:
        ann, bob = await guests(http, [old], 2)
        games = [await rated_game(ann, bob) for _ in range(11)]
        assert await ann.data(STANDING) == {"standing": {"played": 11}}

        with Server(**own_urls) as new:
            moderator = await new_moderator(http, new)
            await do(moderator, "voidRatings", gameId=games[0].id, reason="Thrown.")
            await do(moderator, "ban", playerId=bob.id, reason="Threw it.", hours=1)
            assert "banned" in (await bob.request("{ me { id } }"))["errors"][0]["message"]
            await do(moderator, "unban", playerId=bob.id)

        await rated_game(ann, bob)
        assert await ann.data(STANDING) == {"standing": {"played": 11}}
        given = await fetch(old, "SELECT * FROM ratings.standings ORDER BY player_id, season")

    # Started afresh, as after a restore, today's code judges none of those games again.
    await fetch(old, "DELETE FROM checkpoints WHERE projection = 'ratings'")
    await tablee("admin", "live", **own_urls, TABLEE_RATE_LIMITS="on")
    await tablee("verify", **own_urls)
    assert await fetch(old, "SELECT * FROM ratings.standings ORDER BY player_id, season") == given
