"""Accounts and rated games, through the API."""

import base64
import json
import secrets

from graphql import get_named_type

from api.schema import schema
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.labyrinth_match import Match

PASSWORD = "un crocodile à Noël"


async def call(client, name, /, **arguments):
    """Sends a mutation, and selects all of its answer."""
    field = schema.mutation_type.fields[name]
    declared = ", ".join(f"${key}: {field.args[key].type}" for key in arguments)
    passed = ", ".join(f"{key}: ${key}" for key in arguments)
    head = f"({declared}) {{ result: {name}({passed})" if arguments else f"{{ result: {name}"
    selection = everything(get_named_type(field.type).name, frozenset({"game"}))
    return (await client.data(f"mutation {head} {selection} }}", **arguments))["result"]


def new_login():
    return f"zoé.{secrets.token_hex(6)}"


async def register(client):
    """Returns the login and the recovery code."""
    login = new_login()
    answer = await call(client, "register", login=login, password=PASSWORD)
    assert answer["__typename"] == "SignedIn", answer
    return login, answer["recoveryCode"]


def holder_of(signed_in, client):
    """Somebody on the same server as `client`, with the token from that answer."""
    holder = client.through(client.server)
    holder.token, holder.id = signed_in["token"], signed_in["player"]["id"]
    return holder


async def who(client):
    me = (await client.data("{ me { id } }"))["me"]
    return me and me["id"]


async def my_data(client):
    download = (await client.data("{ myData { base64 } }"))["myData"]
    return json.loads(base64.b64decode(download["base64"]))


async def rated_game(winner, *losers, rules=None):
    """Each seat plays a turn, and then the losers resign, the last of them first."""
    match = await rated_start(winner, *losers, rules=rules)
    await match.play(2 * len(match.players), to_win=False)
    for loser in reversed(losers):
        await loser.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    return match


async def rated_start(host, *guests, rules=None):
    match = await Match.seated(host, *guests, rules=rules, rated=True)
    await host.do("startGame", BRIEF_UPDATE, gameId=match.id)
    return match
