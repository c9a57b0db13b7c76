"""What an id promises: `node` finds it, and for one viewer it always shows the same."""

import pytest

from api.schema import schema
from tests.support.accounts import call
from tests.support.documents import everything
from tests.support.labyrinth_match import Match
from tests.support.lessons import Classroom
from tests.support.tournaments import Hosted

NODE = "query ($id: ID!) { node(id: $id) { __typename id } }"
LONG = frozenset({"insertions", "playableCards"})
SNAPSHOT = everything("GameSnapshot", LONG)
CHALLENGE = """mutation ($rival: ID!) {
    challenge(input: { playerId: $rival, rules: { labyrinth: {} } }) { ... on Challenge { id } }
}"""


async def types_found(client, ids):
    found = [(await client.data(NODE, id=each))["node"] for each in ids.values()]
    assert all(node["id"] == ids[node["__typename"]] for node in found if node)
    return {node["__typename"] for node in found if node}


async def app_of(owner, scope):
    app = owner.through(owner.server)
    app.token = (await call(owner, "createAppToken", name=scope, scopes=[scope]))["token"]
    return app


def objects_in(value):
    if isinstance(value, dict) and "id" in value:
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


def repeated_types(*answers):
    """Fails if two objects with one id differ, in their type or in a field that both have."""
    held, repeated = {}, set()
    for found in objects_in(list(answers)):
        if found["id"] in held:
            repeated.add(found["__typename"])
        known = held.setdefault(found["id"], {})
        assert {key: known.setdefault(key, value) for key, value in found.items()} == found
    return repeated


async def test_node_gives_each_type_to_those_whom_its_own_query_would(http, server, anybody, bob):
    room = await Classroom.created(http, server, size=2)
    teacher = room.teacher
    (device,) = await room.start("Anouk Basile")
    private = await Match.started(teacher, bob, visibility="PRIVATE")
    reader, assistant = await app_of(teacher, "READ"), await app_of(teacher, "TEACH")
    ids = {
        "Player": bob.id,
        "Game": private.id,
        "Challenge": (await teacher.data(CHALLENGE, rival=bob.id))["challenge"]["id"],
        "Tournament": (await Hosted.open(teacher, visibility="PRIVATE")).id,
        "Class": room.class_id,
        "Pupil": room.pupils["Anouk"],
        "Lesson": room.id,
        "AppToken": (await teacher.data("{ myAppTokens { id } }"))["myAppTokens"][0]["id"],
    }

    assert {each.name for each in schema.get_possible_types(schema.type_map["Node"])} == set(ids)
    assert await types_found(teacher, ids) == set(ids)
    assert await types_found(assistant, ids) == set(ids) - {"AppToken"}
    assert await types_found(reader, ids) == {"Player", "Game", "Challenge", "Tournament"}
    assert await types_found(bob, ids) == {"Player", "Game", "Challenge"}
    assert await types_found(device, ids) == {"Player", "Lesson"}
    assert await types_found(anybody, ids) == {"Player"}


@pytest.mark.parametrize("unknown", ["", "\0", "1", "00000000-0000-4000-8000-000000000000"])
async def test_an_unknown_id_is_null(ann, unknown):
    assert await ann.data(NODE, id=unknown) == {"node": None}


async def test_a_pupil_is_the_same_by_every_way_to_them(http, server):
    room = await Classroom.created(http, server, size=2)
    colleague = await room.colleague()
    await call(room.teacher, "setPupilLevel", pupilId=room.pupils["Anouk"], level=2)
    (device,) = await room.start("Anouk Basile")
    pupil = everything("Pupil")
    seats = f"seats {{ pupil {pupil} }}"
    every_way = f"""query ($class: ID!, $lesson: ID!, $game: ID!, $pupil: ID!) {{
        class(id: $class) {{ pupils {pupil} progress {{ pupil {pupil} }} }}
        lesson(id: $lesson) {{
            pupils {pupil} myPupils {pupil} attendance {{ pupil {pupil} }} games {{ {seats} }}
            devices {{ pupils {pupil} }} tables {{ {seats} game {{ {seats} }} }}
        }}
        game(id: $game) {{ {seats} }}
        node(id: $pupil) {{ ... on Pupil {pupil} }}
    }}"""
    ids = {"class": room.class_id, "lesson": room.id, "pupil": room.pupils["Anouk"]}
    ids["game"] = await room.game_of(device)

    for viewer, levels in [(room.teacher, {2, None}), (colleague, {2, None}), (device, {None})]:
        answer = await viewer.data(every_way, **ids)
        assert repeated_types(answer) == {"Pupil"}
        assert {each["level"] for each in objects_in(answer)} == levels


async def test_a_snapshot_is_the_same_by_every_way_and_at_any_time(ann, bob):
    match = await Match.started(ann, bob, rules={"expert": True})
    move = {"gameId": match.id, "arrow": "TOP_1", "commandId": "first"}
    update = f"{{ __typename version snapshot {SNAPSHOT} }}"
    moved = await ann.do("insertTile", update, **move)
    past = f"{{ snapshot(atVersion: {moved['version']}) {SNAPSHOT} }}"
    lists = f"""query ($game: ID!, $me: ID!) {{
        games(first: 1, filter: {{ playerId: $me }}) {{
            edges {{ node {{ snapshot {SNAPSHOT} }} }}
        }}
        gameFeed(first: 2, filter: {{ gameId: $game }}) {{ game {{ snapshot {SNAPSHOT} }} }}
    }}"""

    async def by_every_way():
        async with ann.watch(match.id, update, afterVersion=0) as watch:
            caught_up = await watch.next()
        retried = await ann.do("insertTile", update, **move)
        return [caught_up, retried, await ann.data(lists, game=match.id, me=ann.id)]

    seen = [moved, await by_every_way()]
    await match.play(3)
    seen += [hidden := await ann.game(match.id, past), await by_every_way()]
    await bob.do("leaveGame", gameId=match.id)
    seen += [revealed := await ann.game(match.id, past), await by_every_way()]

    assert repeated_types(seen) == {"GameSnapshot", "Player"}
    assert hidden["snapshot"]["state"] != revealed["snapshot"]["state"]


async def test_a_snapshot_shows_what_the_game_did_and_no_more(ann, bob, anybody):
    match = await Match.started(ann, bob, rules={"expert": True})
    shared = everything("GameSnapshot", LONG | {"id", "gameId"}).replace("__typename", "", 1)
    viewers = [ann, bob, anybody]
    then = [await viewer.game(match.id, shared) for viewer in viewers]
    await match.play(1)

    past = f"{{ snapshot(atVersion: {then[0]['version']}) {shared} }}"

    assert [(await viewer.game(match.id, past))["snapshot"] for viewer in viewers] == then
    assert then[0]["state"] != then[1]["state"] != then[2]["state"]


@pytest.mark.parametrize("version", [-1, 0, 1000])
async def test_a_snapshot_outside_the_game_is_an_error(ann, bob, version):
    match = await Match.started(ann, bob)

    answer = await ann.request(
        f'{{ game(id: "{match.id}") {{ snapshot(atVersion: {version}) {{ id }} }} }}'
    )

    assert answer["errors"][0]["extensions"]["code"] == "INVALID_INPUT"
