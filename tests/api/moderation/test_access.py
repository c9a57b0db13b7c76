"""Walks every root field as those who are no moderators. No moderator's field may answer."""

import asyncio

import pytest
from graphql import (
    get_named_type,
    get_nullable_type,
    is_abstract_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_required_argument,
    is_required_input_field,
)

from api.schema import schema
from services.accounts.sessions import BANNED
from tests.support.accounts import call, rated_game, register
from tests.support.classes import new_class, new_teacher
from tests.support.clients import Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.moderation import do, new_moderator, refused, report, reports_about
from tests.support.tables import open_table, start_table

ROOTS = {
    "query": schema.query_type,
    "mutation": schema.mutation_type,
    "subscription": schema.subscription_type,
}
FIELDS = [(kind, name) for kind, root in ROOTS.items() for name in root.fields]
LAST = ("signOut", "deleteMe")  # they end the walker's token
SCALARS = {"String": "x", "Int": 1, "Boolean": False}


def types_under(named, found):
    if named.name not in found and not is_leaf_type(named):
        found.add(named.name)
        inner = (
            schema.get_possible_types(named)
            if is_abstract_type(named)
            else [get_named_type(field.type) for field in named.fields.values()]
        )
        for each in inner:
            types_under(each, found)
    return found


def is_for_moderators(kind, name):
    """It says so, or it leads to a type that says so."""
    field = ROOTS[kind].fields[name]
    reached = [schema.type_map[each] for each in types_under(get_named_type(field.type), set())]
    is_private = {"Moderation", "Report", "PlayerFile", "ModerationAction", "SiteLoad"}.intersection
    return field.description.startswith("By a moderator") or bool(
        is_private(each.name for each in reached)
    )


MODERATORS_FIELDS = {field for field in FIELDS if is_for_moderators(*field)}


def value_for(name, declared, ids):
    inner = get_nullable_type(declared)
    if is_list_type(inner):
        return []
    if is_enum_type(inner):
        return next(iter(inner.values))
    if is_input_object_type(inner):
        if inner.is_one_of:
            return {next(iter(inner.fields)): {}}
        needed = {key: it for key, it in inner.fields.items() if is_required_input_field(it)}
        return {key: value_for(key, field.type, ids) for key, field in needed.items()}
    return ids.get(name, ids["gameId"]) if inner.name == "ID" else SCALARS[inner.name]


async def answers(walker, socket, kind, name, ids):
    """Whether it gives anything but null, a refusal or an error."""
    field = ROOTS[kind].fields[name]
    needed = {key: each.type for key, each in field.args.items() if is_required_argument(each)}
    declared = ", ".join(f"${key}: {type_}" for key, type_ in needed.items())
    passed = ", ".join(f"{key}: ${key}" for key in needed)
    select = "" if is_leaf_type(get_named_type(field.type)) else "{ __typename }"
    head = f"({declared}) {{ {name}({passed})" if needed else f"{{ {name}"
    ids = ids | {"gameId": ids["rated"]} if name == "voidRatings" else ids
    values = {key: value_for(key, type_, ids) for key, type_ in needed.items()}
    document = f"{kind} {head} {select} }}"
    if kind != "subscription":
        answer = await walker.request(document, **values)
    else:
        operation = await socket.start(document, **values)
        if (kind, name) not in MODERATORS_FIELDS:
            return False  # some say nothing at first
        message = await operation.message()
        answer = message["payload"] if message["type"] == "next" else {"errors": message["payload"]}
    return (answer.get("data") or {}).get(name) not in (None, {"__typename": "Refusal"})


async def walk(walker, ids, fields=FIELDS):
    """The moderators' fields that answer."""
    async with walker.socket() as socket:
        ordered = sorted(
            fields, key=lambda field: (field[1] in LAST, field not in MODERATORS_FIELDS, field)
        )
        answered = {field for field in ordered if await answers(walker, socket, *field, ids)}
    return answered & MODERATORS_FIELDS


@pytest.fixture
async def ids(ann, bob, cleo, moderator):
    """Arguments with which each of a moderator's fields would work."""
    game_id, rated = await start_table(ann, cleo), await rated_game(ann, bob)
    await report(ann, rated.id, bob)
    (found,) = await reports_about(moderator, bob)
    return {"gameId": game_id, "rated": rated.id, "playerId": bob.id, "reportId": found["id"]}


async def test_no_moderators_field_answers_anybody_else(ids, http, server, anybody, sql):
    guest, teacher = await Client(http, server).sign_in(), await new_teacher(http, server)
    await new_class(teacher, "Léa")
    revoked, owner = await new_moderator(http, server), await new_moderator(http, server)
    bot = Client(http, server, (await call(owner, "createBot", name="Mine"))["token"])
    await sql.execute("DELETE FROM moderators WHERE player_id = $1", revoked.id)
    count = "SELECT count(*) FROM moderation_record"
    recorded = await sql.fetchval(count)

    walkers = (anybody, guest, teacher, bot, revoked)
    assert await asyncio.gather(*(walk(walker, ids) for walker in walkers)) == [set()] * 5
    assert await sql.fetchval(count) == recorded  # so no other field is a moderator's action


async def test_the_walk_finds_each_of_those_fields_open_to_a_moderator(ids, moderator):
    assert {("query", "moderation"), ("mutation", "ban")} < MODERATORS_FIELDS
    assert await walk(moderator, ids, sorted(MODERATORS_FIELDS)) == MODERATORS_FIELDS


async def test_a_token_that_is_still_trusted_takes_no_public_seat_after_a_ban(ann, bob, sql):
    game_id = await open_table(bob)
    await do(ann, "cancelQuickMatch")
    await sql.execute("UPDATE players SET banned_at = now() WHERE id = $1", ann.id)

    answer = await ann.send("joinGame", BRIEF_UPDATE, gameId=game_id)

    assert answer.get("code") == BANNED.code.name


async def test_a_banned_token_opens_only_conduct_data_and_erasure(ids, ann, moderator, anybody):
    await register(ann)
    await do(moderator, "ban", playerId=ann.id, reason="x")
    over_http = [field for field in FIELDS if field[0] != "subscription" and field[1] not in LAST]

    async def open_to(walker):
        return {name for kind, name in over_http if await answers(walker, None, kind, name, ids)}

    async def is_no_longer_trusted():
        return await refused(ann, "cancelQuickMatch") == "BANNED"

    await eventually(is_no_longer_trusted)
    extra = await open_to(ann) - await open_to(anybody)

    assert extra == {"myConduct", "acknowledgeConduct", "myData"}
    await do(ann, "deleteMe")
