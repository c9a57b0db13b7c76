"""Moderators and reports, through the API."""

from tests.support.accounts import call
from tests.support.classes import new_teacher
from tests.support.documents import everything
from tests.support.tables import fetch

CONDUCT = everything("Conduct")


async def new_moderator(http, server):
    moderator = await new_teacher(http, server)
    await fetch(server, "INSERT INTO moderators VALUES ($1)", moderator.id)
    return moderator


async def refused(client, mutation, /, **arguments):
    """The reason, or None if it was done."""
    return (await call(client, mutation, **arguments)).get("reason")


async def do(client, mutation, /, **arguments):
    assert await refused(client, mutation, **arguments) is None


async def report(reporter, game_id, player, reason="STALLING"):
    return await refused(reporter, "report", gameId=game_id, playerId=player.id, reason=reason)


async def console(moderator, select):
    return (await moderator.data(f"{{ moderation {{ {select} }} }}"))["moderation"]


async def file_of(moderator, player, select):
    return (await console(moderator, f'player(id: "{player.id}") {{ {select} }}'))["player"]


async def reports_about(moderator, player, select="id"):
    return (await file_of(moderator, player, f"reports(first: 2) {{ {select} }}"))["reports"]


async def conduct(player):
    return (await player.data(f"{{ myConduct {CONDUCT} }}"))["myConduct"]
