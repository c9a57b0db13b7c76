"""A private site has nothing public, and gives a stranger nothing to play with."""

import asyncio

import asyncpg
from graphql import (
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_required_argument,
    is_required_input_field,
)

from api.schema import schema
from api.schema.common.audiences import Audience
from api.schema.private_site import AUDIENCES
from tests.support import tournaments
from tests.support.accounts import PASSWORD, call, new_login, rated_game
from tests.support.clients import Client
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.lessons import Classroom
from tests.support.tournaments import Hosted

ROOTS = (schema.query_type, schema.mutation_type, schema.subscription_type)
LABYRINTH = {"labyrinth": {}}


def literal(kind, text):
    """Any valid value of that input type, with `text` for its ids and strings."""
    kind = get_nullable_type(kind)
    if is_list_type(kind):
        return "[]"
    if kind.name == "RulesInput":
        return "{labyrinth: {}}"
    if is_input_object_type(kind):
        needed = (each for each in kind.fields.items() if is_required_input_field(each[1]))
        return "{" + " ".join(f"{name}: {literal(it.type, text)}" for name, it in needed) + "}"
    if is_enum_type(kind):
        return next(iter(kind.values))
    return {"Int": "1", "Float": "1", "Boolean": "true"}.get(kind.name, f'"{text}"')


def document_for(coordinate, text="x", select="{ __typename }"):
    root, name = coordinate.split(".")
    field = schema.type_map[root].fields[name]
    needed = (each for each in field.args.items() if is_required_argument(each[1]))
    given = " ".join(f"{key}: {literal(argument.type, text)}" for key, argument in needed)
    select = "" if is_leaf_type(get_named_type(field.type)) else select
    return f"{root.lower()} {{ it: {name}{f'({given})' if given else ''} {select} }}"


async def first_answer(socket, document):
    """The field's value, or the reason of the error."""
    payload = (await (await socket.start(document)).message())["payload"]
    errors = payload if isinstance(payload, list) else payload.get("errors")
    return errors[0]["extensions"]["reason"] if errors else payload["data"]["it"]


def fields_for(audience):
    return [field for field, allowed in AUDIENCES.items() if allowed is audience]


def test_every_root_field_has_an_audience():
    """A new field must be listed in api/schema/private_site.py, or a private site refuses it."""
    assert set(AUDIENCES) == {f"{root}.{name}" for root in ROOTS for name in root.fields}


async def test_public_fields_refuse_a_member_and_members_fields_refuse_a_guest(site, http):
    member, guest = await site.member(http), await Client(http, site.private).sign_in()

    async with member.socket() as socket:
        for field in fields_for(Audience.NOBODY):
            assert await first_answer(socket, document_for(field)) == "PRIVATE_SITE", field
        hidden = "{ now ...more } fragment more on Query { ... { top: botsOnline { kinds } } }"
        assert await first_answer(socket, hidden) == "PRIVATE_SITE"
    for stranger in (guest, Client(http, site.private)):
        async with stranger.socket() as socket:
            for field in fields_for(Audience.MEMBERS):
                assert await first_answer(socket, document_for(field)) == "MEMBERS_ONLY", field
    upload = await http.post(
        f"{site.private.address}games/uploads/picture",
        content=b"",
        headers={"Authorization": f"Bearer {guest.token}"},
    )
    assert (upload.status_code, upload.json()["reason"]) == (403, "MEMBERS_ONLY")


async def test_no_field_or_route_shows_what_was_public_before_the_switch(site, http):
    ann, bob = await tournaments.guests(http, site.public, 2)
    finished, waiting = await rated_game(ann, bob), await Match.seated(ann)
    host = await tournaments.with_login(http, site.public)
    hosted = await Hosted.open(host, visibility="PUBLIC")
    member = await site.member(http)
    reads = [
        field
        for field in (*fields_for(Audience.ANYBODY), *fields_for(Audience.MEMBERS))
        if not field.startswith("Mutation.")
    ]

    async def answering(client, secret):
        """The fields that take an id, and answer otherwise for this one than for an unknown."""
        unknown = "00000000-0000-4000-8000-000000000000"
        async with client.socket() as socket:
            return {
                field
                for field in reads
                if secret in document_for(field, secret)
                and await first_answer(socket, document_for(field, secret))
                != await first_answer(socket, document_for(field, unknown))
            }

    assert "Query.game" in await answering(member.through(site.public), finished.id)
    assert "Query.tournament" in await answering(member.through(site.public), hosted.id)
    for secret in (finished.id, waiting.id, hosted.id):
        assert await answering(member, secret) == set()
    listed = "query ($id: ID) { games(filter: {playerId: $id}) { edges { node { id } } } }"
    for viewer in (member, Client(http, site.private)):
        for player in (None, ann.id):
            assert (await viewer.data(listed, id=player))["games"]["edges"] == []
    log = f"games/{finished.id}/log.ndjson"
    assert (await http.get(site.public.address + log)).status_code == 200
    assert (await http.get(site.private.address + log)).status_code == 404
    assert (await member.send("joinGame", gameId=waiting.id))["code"] == "NOT_FOUND"
    assert (await hosted.join(member))["code"] == "NOT_FOUND"

    ann = ann.through(site.private)
    assert len((await ann.data(listed))["games"]["edges"]) == 2
    assert await ann.game(finished.id, "{ status }") == {"status": "FINISHED"}
    assert (await call(ann, "rematch", gameId=finished.id))["reason"] == "PRIVATE_SITE"


async def test_a_member_can_open_nothing_public(site, http):
    member = await site.member(http)

    table = await call(member, "createGame", input={"rules": LABYRINTH})
    tournament = await tournaments.create(member, visibility="PUBLIC")

    assert table["reason"] == tournament["reason"] == "PRIVATE_SITE"
    assert await member.data("{ it: mayHostPublicTournaments }") == {"it": False}


async def test_a_guest_with_a_code_plays_at_a_table_in_a_tournament_and_in_a_lesson(site, http):
    member, guest = await site.member(http), await Client(http, site.private).sign_in()

    match = await Match.started(member, guest, visibility="PRIVATE")
    assert len(await match.play(4)) == 4
    await guest.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    assert (await call(guest, "rematch", gameId=match.id))["__typename"] == "GameUpdate"

    hosted = await Hosted.started(member, member, guest, visibility="PRIVATE")
    assert await guest.game(await hosted.game_of(guest), "{ status }") == {"status": "PLAYING"}

    made = await member.data("""mutation { createClass(input: {name: "CP", pupils: ["Zoé"]}) {
        ... on Class { id pupils { id name } } } }""")
    room = Classroom(http, member, made["createClass"])
    (device,) = await room.start("Zoé")
    assert await device.game(await room.game_of(device), "{ status }") == {"status": "PLAYING"}


async def test_an_invitation_makes_one_account_and_survives_a_mistake(site, http):
    first, *others = await tournaments.guests(http, site.private, 6)

    async def register(guest, login=None, **invitation):
        made = await call(
            guest, "register", login=login or new_login(), password=PASSWORD, **invitation
        )
        return made.get("reason", "made")

    assert await register(first) == "INVITATION_NEEDED"
    assert await register(first, invitation="é\0") == "INVITATION_NOT_VALID"
    assert await register(first, "taken", invitation=await site.invitation()) == "made"
    code = await site.invitation()
    assert await register(others[0], "taken", invitation=code) == "LOGIN_TAKEN"

    outcomes = await asyncio.gather(*(register(each, invitation=code) for each in others))

    assert sorted(outcomes) == ["INVITATION_NOT_VALID"] * 4 + ["made"]


async def test_an_invitation_expires(site, http):
    guest, code = await Client(http, site.private).sign_in(), await site.invitation()
    database = await asyncpg.connect(site.urls["DATABASE_URL"])
    await database.execute(
        "UPDATE account_invitations SET expires_at = now() WHERE hash = sha256($1)", code.encode()
    )
    await database.close()

    made = await call(guest, "register", login=new_login(), password=PASSWORD, invitation=code)

    assert made["reason"] == "INVITATION_NOT_VALID"
