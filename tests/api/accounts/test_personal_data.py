"""What a player typed: who reads it, downloading it, erasing it, and its expiry."""

import asyncio
import json
import secrets

import pytest

from infra.embedded import Postgres
from tests.support import labyrinth_match
from tests.support.accounts import PASSWORD, call, my_data, register, who
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE, EVENT, GAME, everything
from tests.support.mayage_match import Match, pack_input, upload
from tests.support.servers import Server

REPLAY = f"{{ ... on Game {GAME} events(first: 200) {EVENT} }}"
KINDS = ("pack", "world", "question", "right", "wrong", "skill", "riddle", "solution")


@pytest.fixture
def mark():
    """Part of all that the player types, and of nothing else."""
    return "qz" + "".join(secrets.choice("bcdfghjk") for _ in range(9))


@pytest.fixture
def dump(embedded, shared_urls):
    async def dumped():
        program = Postgres(embedded).bin_dir / "pg_dump"
        process = await asyncio.create_subprocess_exec(
            program, shared_urls["DATABASE_URL"], stdout=asyncio.subprocess.PIPE
        )
        output, _ = await process.communicate()
        assert process.returncode == 0
        return output.decode().lower()

    return dumped


def sheet(mark):
    return (
        "world,question,answer,wrong 1,skill\n"
        f"{mark}world,{mark}question?,{mark}right,{mark}wrong,{mark}skill\n"
        f"Umbrella,{mark}riddle?,{mark}solution,,\n"
    )


async def own_pack(owner, mark):
    return (await upload(owner, sheet(mark), name=f"{mark}pack"))["key"]


async def answered_game(host, *guests, answer, **rules):
    match = await Match.started(host, *guests, **rules)
    answered = await match.answer("RED", await match.umbrella_card(), answer)
    assert answered["__typename"] == "GameUpdate", answered
    return match


async def nicknamed(host, *guests, nickname):
    return await labyrinth_match.Match.started(
        host, *guests, visibility="PRIVATE", nickname=nickname
    )


async def test_after_delete_me_a_dump_holds_nothing_typed_and_the_games_still_replay(
    ann, bob, cleo, other_server, sql, dump, mark
):
    await call(ann, "register", login=f"{mark}login", password=PASSWORD)
    await sql.execute("UPDATE players SET name = $2 WHERE id = $1", ann.id, f"{mark}name")
    replaced, deleted = await own_pack(ann, f"{mark}old"), await own_pack(ann, f"{mark}gone")
    await own_pack(ann, f"{mark}unused")
    finished = await answered_game(ann, bob, answer=f"{mark}answer", pack=replaced)
    await ann.do("endGame", BRIEF_UPDATE, gameId=finished.id)
    running = await Match.started(ann, bob, pack=deleted)
    await call(ann, "replacePack", key=replaced, input=pack_input(sheet(mark), name=f"{mark}pack"))
    await call(ann, "deletePack", key=deleted)
    maze = await nicknamed(ann, bob, cleo, nickname=f"{mark}nick")
    before = await bob.game(finished.id, REPLAY)
    typed = ["login", "name", "answer", "nick", *KINDS, "oldriddle", "goneriddle", "unusedriddle"]
    held = await dump()
    assert [word for word in typed if mark + word not in held] == []

    assert (await call(ann, "deleteMe"))["ok"]

    held = await dump()
    assert (mark in held, mark.encode().hex() in held) == (False, False)
    assert await who(ann) is None
    assert "token" not in await call(bob, "signIn", login=f"{mark}login", password=PASSWORD)
    bob = bob.through(other_server)  # which has no copy of the packs in memory
    games = [await bob.game(match.id, REPLAY) for match in (finished, running, maze)]
    assert mark not in json.dumps(games)
    assert [game["status"] for game in games] == ["FINISHED", "ABORTED", "PLAYING"]
    assert {game["seats"][0]["player"]["name"] for game in games} == {"Former player"}
    seats = (await bob.game(maze.id, "{ seats { player { isErased } } }"))["seats"]
    assert [seat["player"]["isErased"] for seat in seats] == [True, False, False]
    assert games[2]["seats"][0]["resigned"]
    assert [event["__typename"] for event in games[0]["events"]] == [
        event["__typename"] for event in before["events"]
    ]


async def test_a_game_on_an_erased_pack_is_aborted_even_if_its_owner_had_left(ann, bob, cleo, mark):
    rules = {"mayage": {"pack": await own_pack(ann, mark)}}
    select = "{ __typename game { id inviteCode } }"
    game = (await ann.do("createGame", select, rules=rules, visibility="PRIVATE"))["game"]
    for guest in (bob, cleo):
        await guest.do("joinGame", select, gameId=game["id"], inviteCode=game["inviteCode"])
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=game["id"])
    await bob.do("startGame", BRIEF_UPDATE, gameId=game["id"])
    unrelated = await Match.started(bob, cleo)

    await call(ann, "deleteMe")

    assert await bob.game(game["id"], "{ abortReason }") == {"abortReason": "MATERIAL_ERASED"}
    assert await bob.game(unrelated.id, "{ status }") == {"status": "PLAYING"}


async def test_my_data_holds_all_that_is_mine_and_no_secret_of_anybody_else(
    ann, bob, cleo, anybody, mark
):
    login, code = await register(ann)
    bobs_login, _ = await register(bob)
    quiz = await Match.started(ann, bob, pack=await own_pack(ann, mark))
    card = await quiz.umbrella_card()
    await quiz.answer("RED", card, f"{mark}answer")
    await quiz.answer("YELLOW", card, "whatbobtyped")
    maze = await nicknamed(ann, bob, nickname=f"{mark}nick")
    expert = await labyrinth_match.Match.started(ann, bob, rules={"expert": True})
    await call(ann, "blockPlayer", playerId=cleo.id)
    await call(bob, "blockPlayer", playerId=ann.id)

    mine = await my_data(ann)

    text = json.dumps(mine, ensure_ascii=False)
    assert (mine["account"]["login"], mine["blocked_players"]) == (login, [cleo.id])
    assert [word for word in ("answer", "nick", *KINDS) if mark + word not in text] == []
    assert [game["id"] for game in mine["games"]] == [expert.id, maze.id, quiz.id]
    for secret in (bobs_login, "whatbobtyped", ann.token, code, "argon2"):
        assert secret not in text
    assert text.count('"prompt"') == 2, "the shipped cards that fill a pack stay secret"
    events = [entry["event"] for entry in mine["games"][0]["events"]]
    assert not any(event.get("seed") or event.get("opening") for event in events)
    targets = [event for event in events if event["type"] == "TargetRevealed"]
    assert {event["owner"]: event["token"] is not None for event in targets} == {
        "RED": True,
        "YELLOW": False,
    }
    (error,) = (await anybody.request("{ myData { name } }"))["errors"]
    assert error["extensions"]["code"] == "NOT_SIGNED_IN"


async def test_no_typed_text_reaches_a_stranger(ann, bob, cleo, mark):
    await call(ann, "register", login=f"{mark}login", password=PASSWORD)
    pack = await own_pack(ann, mark)
    await Match.started(ann, bob, pack=pack)
    maze = await nicknamed(ann, bob, nickname=f"{mark}nick")
    public = await Match.started(ann, bob, visibility="PUBLIC")
    await public.answer("RED", await public.umbrella_card(), f"{mark}answer")
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=public.id)
    lookups = f"""query ($id: ID, $pack: String!, $code: String!) {{
        games(filter: {{playerId: $id}}, first: 3) {{ edges {{ node {REPLAY} }} }}
        pack(key: $pack) {{ name }}
        packs {{ name }}
        invitation(code: $code) {REPLAY}
        myAccount {everything("Account")}
    }}"""

    seen = [await cleo.data(lookups, id=ann.id, pack=pack, code=maze.invite_code)]
    async with cleo.watch(public.id, afterVersion=0) as updates:
        seen.append(await updates.to_the_end())
    async with cleo.watch(maze.id, afterVersion=0, inviteCode=maze.invite_code) as updates:
        seen.append(await updates.next())

    assert len(seen[0]["games"]["edges"]) == 1
    assert mark not in json.dumps(seen)
    assert mark in json.dumps(await bob.game(maze.id))
    for attempt in (
        {"rules": {"mayage": {"pack": pack}}},
        {"rules": {"labyrinth": {}}, "nickname": mark},
        {"rules": {"labyrinth": {"theme": mark}}},
        {"rules": {"labyrinth": {}}, "entropy": mark},
    ):
        assert (await ann.send("createGame", BRIEF_UPDATE, **attempt))["code"] == "INVALID_INPUT"
    queued = await call(ann, "quickMatch", input={"rules": {"mayage": {"pack": pack}}})
    assert queued["code"] == "INVALID_INPUT"


async def test_unused_guests_and_the_old_typed_text_of_ended_games_expire(
    ann, bob, cleo, sql, shared_urls, mark
):
    ended = await answered_game(ann, bob, answer=f"{mark}old", pack=await own_pack(ann, mark))
    await nicknamed(ann, bob, nickname="in play")
    await sql.execute(
        "UPDATE typed_texts SET at = at - interval '31 days' WHERE player_id = $1", ann.id
    )
    recent = await nicknamed(ann, bob, nickname="recent")
    for match in (ended, recent):
        await ann.do("endGame", BRIEF_UPDATE, gameId=match.id)
    await register(bob)
    await sql.execute(
        "UPDATE tokens SET expires_at = now() WHERE player_id = ANY($1)", [bob.id, cleo.id]
    )

    with Server(**shared_urls):  # a replica sweeps as it starts
        gone = "SELECT NOT EXISTS (SELECT FROM players WHERE id = $1)"
        await eventually(lambda: sql.fetchval(gone, cleo.id))

    assert not await sql.fetchval(gone, bob.id)
    assert [kept["text"] for kept in (await my_data(ann))["typed_texts"]] == ["in play", "recent"]


async def test_what_follows_delete_me_in_one_request_is_refused(ann, bob, mark):
    table = await labyrinth_match.Match.seated(bob, visibility="PRIVATE")
    document = """mutation ($create: CreateGameInput!, $join: JoinGameInput!, $pack: PackInput!) {
        deleteMe { __typename }
        createGame(input: $create) { ...code }
        joinGame(input: $join) { ...code }
        uploadPack(input: $pack) { ...code }
        register(login: "erased.already", password: "long enough") { ...code }
    } fragment code on Refusal { code }"""

    answers = await ann.data(
        document,
        create={"rules": {"labyrinth": {}}, "visibility": "PRIVATE", "nickname": mark},
        join={"gameId": table.id, "inviteCode": table.invite_code, "nickname": mark},
        pack=pack_input(sheet(mark)),
    )

    assert list(answers.values()) == [{"__typename": "Done"}, *[{"code": "NOT_SIGNED_IN"}] * 4]


async def test_a_nickname_that_races_an_erasure_is_not_kept(ann, sql, mark):
    waits_for_me = """SELECT count(*) FROM pg_locks
        WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"""

    async def is_done_or_waiting():
        return creation.done() or await sql.fetchval(waits_for_me)

    async with sql.transaction():
        await sql.execute("DELETE FROM players WHERE id = $1", ann.id)
        creation = asyncio.create_task(
            labyrinth_match.Match.seated(ann, visibility="PRIVATE", nickname=mark)
        )
        await eventually(is_done_or_waiting)
    await creation

    assert await sql.fetch("SELECT * FROM typed_texts WHERE player_id = $1", ann.id) == []


async def test_my_data_holds_the_games_i_left_as_far_as_i_saw_them(ann, bob, cleo):
    left = await labyrinth_match.Match.seated(bob, ann, visibility="PRIVATE")
    handed = await labyrinth_match.Match.started(
        bob, cleo, ann, visibility="PRIVATE", botTakeover="EASY"
    )
    for match in (left, handed):
        await ann.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    await cleo.do("joinGame", BRIEF_UPDATE, gameId=left.id, inviteCode=left.invite_code)

    games = (await my_data(ann))["games"]

    assert [(game["id"], game["my_colors"]) for game in games] == [
        (handed.id, ["GREEN"]),
        (left.id, ["YELLOW"]),
    ]
    assert cleo.id not in json.dumps(games[1])
