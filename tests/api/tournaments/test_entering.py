"""Opening a tournament, entering it, and who may see what."""

import asyncio
import base64
import uuid
from datetime import UTC, datetime, timedelta

from tests.support.accounts import call, my_data
from tests.support.clients import eventually
from tests.support.documents import everything
from tests.support.tournaments import Hosted, create, places, send, with_login


def from_now(**duration):
    return (datetime.now(UTC) + timedelta(**duration)).isoformat()


PUBLIC = {"visibility": "PUBLIC"}
WEEKLY = {"repeat": "WEEKLY", "timeZone": "Europe/Paris", "startsAt": from_now(days=1)}
CANNOT_WORK = [
    ({"rounds": None}, "ROUNDS_NEEDED"),
    ({"rounds": 0}, "ROUNDS_NEEDED"),
    ({"rounds": 21}, "ROUNDS_NEEDED"),
    ({"minutes": 10}, "ROUNDS_NEEDED"),
    ({"format": "ARENA", "minutes": 0}, "MINUTES_NEEDED"),
    ({"format": "ARENA", "rounds": 3}, "MINUTES_NEEDED"),
    ({"tableSize": 1}, "SEAT_COUNT"),
    ({"tableSize": 5}, "SEAT_COUNT"),
    ({"turnSeconds": 0}, "TOURNAMENT_NEEDS_CLOCK"),
    ({"turnSeconds": -1}, "OUT_OF_RANGE"),
    ({"breakSeconds": -1}, "OUT_OF_RANGE"),
    ({"rated": True}, "RATED_NEEDS_PUBLIC"),
    (PUBLIC | {"rated": True, "forBots": True}, "RATED_TAKES_NO_BOT"),
    (PUBLIC | {"name": "Ours"}, "NAME_NEEDS_PRIVATE_TOURNAMENT"),
    ({"name": "x" * 61}, "INVALID_TOURNAMENT_NAME"),
    ({"name": "a\x00b"}, "INVALID_TOURNAMENT_NAME"),
    ({"rules": {"mayage": {"gameMaster": True}}}, "TOURNAMENT_HAS_NO_GAME_MASTER"),
    ({"rules": {"mayage": {"pack": "nowhere"}}}, "NO_SUCH_PACK"),
    ({"startsAt": from_now(hours=-1)}, "START_OUT_OF_RANGE"),
    ({"startsAt": "9999-12-31T23:59:59-12:00"}, "START_OUT_OF_RANGE"),
    ({"startsAt": "2030-01-01T15:00:00"}, "START_NEEDS_OFFSET"),
    (WEEKLY, "REPEAT_NEEDS_PUBLIC"),
    (PUBLIC | WEEKLY | {"startsAt": None}, "REPEAT_NEEDS_START"),
    (PUBLIC | WEEKLY | {"timeZone": "Mars/Olympus"}, "UNKNOWN_TIME_ZONE"),
]


async def test_an_option_that_cannot_work_is_refused_with_its_reason(host):
    answers = [await create(host, **options) for options, _ in CANNOT_WORK]

    assert answers == [{"code": "INVALID_INPUT", "reason": reason} for _, reason in CANNOT_WORK]


async def test_hosting_needs_a_login(host, ann, anybody):
    assert (await create(ann))["reason"] == "TOURNAMENT_NEEDS_LOGIN"
    assert (await create(anybody))["code"] == "NOT_SIGNED_IN"
    allowed = [await each.data("{ it: mayHostPublicTournaments }") for each in (host, ann, anybody)]
    assert [each["it"] for each in allowed] == [True, False, False]


async def test_a_retried_creation_opens_one_tournament(host, other_server):
    command_id = str(uuid.uuid4())
    hosts = host, host.through(other_server)

    first, second = await asyncio.gather(*(create(it, commandId=command_id) for it in hosts))

    assert first == second
    assert (await create(host, commandId=command_id, rounds=2))["code"] == "COMMAND_ID_REUSED"


async def test_any_game_can_be_played(host, ann, bob):
    hosted = await Hosted.started(host, ann, bob, rules={"mayage": {}})

    select = f"{{ kind rules {everything('GameRules')} }}"
    game = await ann.game(await hosted.game_of(ann), select)

    assert game == await hosted.read(select=select)
    assert game["kind"] == "MAYAGE"


async def test_a_pack_of_ones_own_is_for_a_private_tournament(host, ann, bob):
    sheet = base64.b64encode(b"question,answer\nWho barks?,dogs\n").decode()
    upload = "mutation ($it: String!) { uploadPack(input: {file: $it}) { ... on Pack { key } } }"
    rules = {"mayage": {"pack": (await host.data(upload, it=sheet))["uploadPack"]["key"]}}

    hosted = await Hosted.started(host, ann, bob, rules=rules)

    assert (await create(host, rules=rules, **PUBLIC))["reason"] == "UPLOAD_NEEDS_PRIVATE_GAME"
    assert (await ann.game(await hosted.game_of(ann), "{ status }"))["status"] == "PLAYING"


async def test_entering_twice_changes_nothing(host, ann):
    hosted = await Hosted.open(host)

    assert await hosted.join(ann, nickname="Ann") == await hosted.join(ann, nickname="Other")


async def test_a_private_tournament_shows_its_names_and_games_to_members_only(host, ann, bob, cleo):
    hosted = await Hosted.open(host, bob, name="  Chess   club ")
    await hosted.join(ann, nickname="Annie")
    await hosted.send("startTournament")
    game_id = await hosted.game_of(ann)
    select = """{ name hasTypedName inviteCode leadingGame { id } games { edges { cursor } }
        tables { edges { node { game { id } } } } standings { edges { node { nickname } } } }"""

    member, invited = await hosted.read(bob, select), await hosted.read(cleo, select, hosted.code)

    assert (member["name"], member["leadingGame"]) == ("Chess club", {"id": game_id})
    assert "Annie" in str(member)
    assert not any(secret in str(invited) for secret in ("Chess", "Annie", game_id, hosted.code))
    assert (invited["games"]["edges"], invited["hasTypedName"]) == ([], False)
    assert await hosted.read(cleo) is None
    assert await cleo.game(game_id, "{ id }") is None
    assert (await hosted.send("joinTournament", cleo))["code"] == "NOT_FOUND"
    assert (await hosted.send("endTournament", cleo))["code"] == "NOT_FOUND"
    await hosted.join(cleo)
    for watcher in host, cleo:
        assert {"nickname": "Annie"} in (await watcher.game(game_id, "{ seats { nickname } }"))[
            "seats"
        ]


async def test_a_code_finds_its_tournament_and_opens_no_other(host, ann):
    hosted, other = await Hosted.open(host), await Hosted.open(host)
    query = """query ($code: String!) {
        tournamentInvitation(inviteCode: $code) { id } invitation(code: $code) { id }
    }"""

    found = await ann.data(query, code=hosted.code.lower())

    assert found == {"tournamentInvitation": {"id": hosted.id}, "invitation": None}
    assert await other.read(ann, code=hosted.code) is None
    assert (await send(ann, "joinTournament", tournamentId="1"))["code"] == "NOT_FOUND"


async def test_a_public_tournament_takes_no_nickname(host, ann):
    hosted = await Hosted.open(host, **PUBLIC)

    assert (await hosted.join(ann, nickname="Ann"))["reason"] == "NICKNAME_NEEDS_PRIVATE_GAME"
    assert (await hosted.send("endTournament"))["entrantCount"] == 0


async def test_only_the_host_directs_it(host, ann):
    hosted = await Hosted.open(host, ann)

    names = "startTournament", "endTournament", "addTournamentBot", "stopRepeatingTournament"
    answers = [await hosted.send(name, ann) for name in names]
    answers.append(await hosted.send("removeEntrant", ann, playerId=ann.id))

    assert {answer["reason"] for answer in answers} == {"TOURNAMENT_HOST_ONLY"}


async def test_with_one_entrant_left_at_its_start_it_is_cancelled(host, ann, bob):
    hosted = await Hosted.open(host, ann, bob)

    left = await hosted.send("leaveTournament", bob)

    assert (left["me"], list(places(left))) == (None, [ann.id])
    assert (await hosted.send("startTournament"))["status"] == "CANCELLED"
    assert (await hosted.join(bob))["reason"] == "TOURNAMENT_ENDED"


async def test_it_starts_at_its_time_and_the_next_of_its_series_opens(host):
    starts_at = from_now(seconds=0.2)
    first = await Hosted.open(host, **PUBLIC, repeat="DAILY", timeZone="UTC", startsAt=starts_at)

    async def next_id():
        return (await first.read())["nextId"]

    second = Hosted(host, {"id": await eventually(next_id), "inviteCode": None})
    before, after = await first.read(), await second.read()
    assert (before["status"], after["status"], after["name"]) == (
        "CANCELLED",
        "OPEN",
        before["name"],
    )
    assert datetime.fromisoformat(after["startsAt"]) == datetime.fromisoformat(
        starts_at
    ) + timedelta(1)

    assert "id" in await first.send("stopRepeatingTournament")
    last = await second.send("startTournament")
    assert (last["status"], last["repeat"], last["nextId"]) == ("CANCELLED", None, None)


async def test_the_lists_hold_public_tournaments_and_ones_own(host, ann, bob):
    public, private = await Hosted.started(host, ann, bob, **PUBLIC), await Hosted.open(host, ann)
    query = "{ publicTournaments { id } myTournaments { id } }"

    found = await ann.data(query)
    await public.send("endTournament")
    await public.until(status="FINISHED")

    assert {"id": public.id} in found["publicTournaments"]
    assert {"id": private.id} not in found["publicTournaments"]
    assert found["myTournaments"] == [{"id": private.id}, {"id": public.id}]
    assert (await bob.data(query))["myTournaments"] == [{"id": public.id}]


async def test_an_erased_entrant_is_out_and_their_results_stand(host, ann, bob):
    hosted = await Hosted.open(host, ann, rounds=2, breakSeconds=600)
    await hosted.join(bob, nickname="Bobby")
    await hosted.send("startTournament")
    await hosted.play_round()
    before = places(await hosted.until(tablesPlaying=0))
    assert (await my_data(bob))["tournaments"] == [
        {"id": hosted.id, "isHost": False, "typedName": None, "nickname": "Bobby"}
    ]

    await call(bob, "deleteMe")

    after = places(await hosted.read())
    assert after[ann.id] == before[ann.id]
    assert after[bob.id] == before[bob.id] | {"nickname": None, "state": "REMOVED"}


async def test_an_erased_hosts_private_tournament_ends_and_loses_its_name(http, server, ann, bob):
    host = await with_login(http, server)
    hosted = await Hosted.started(host, ann, bob, name="Ours", rounds=5)
    assert (await my_data(host))["tournaments"][0]["typedName"] == "Ours"

    await call(host, "deleteMe")

    hosted.host = ann
    assert (await hosted.until(status="FINISHED"))["name"] != "Ours"
