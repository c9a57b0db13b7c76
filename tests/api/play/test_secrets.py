import asyncio

import pytest
from websockets import ConnectionClosed

from tests.support import documents
from tests.support.clients import Client, events_of
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.labyrinth_match import Match

INVITATION = "query ($code: String!) { invitation(code: $code) { id inviteCode } }"
EXPERT = {"expert": True}
WHOLE_GAME = everything("Game", frozenset({"insertions", "playableCards"}))


def objects_in(answer):
    if isinstance(answer, dict):
        yield answer
        answer = list(answer.values())
    if isinstance(answer, list):
        for part in answer:
            yield from objects_in(part)


def targets_shown(answer):
    """The seats whose target appears anywhere in an answer."""
    return {
        found.get("color") or found["owner"] for found in objects_in(answer) if found.get("target")
    }


async def test_an_invite_code_opens_a_private_game_however_it_is_typed(ann, anybody):
    match = await Match.seated(ann, visibility="PRIVATE")
    code = match.invite_code

    for typed in [code, code.lower(), f" {code[:4]}-{code[4:]} "]:
        opened = {"id": match.id, "inviteCode": None}
        assert await anybody.data(INVITATION, code=typed) == {"invitation": opened}
        assert await anybody.game(match.id, "{ id inviteCode }", inviteCode=typed) == opened


async def test_a_private_game_gives_nothing_without_its_own_code(ann, bob, anybody):
    match = await Match.seated(ann, visibility="PRIVATE")
    other = await Match.seated(bob, visibility="PRIVATE")
    malformed = ["", f"{match.invite_code}\0", match.invite_code[:-1], "A" * 100_000]

    for code in malformed:
        assert await bob.data(INVITATION, code=code) == {"invitation": None}
    for outsider in (bob, anybody):
        for code in [None, other.invite_code, *malformed]:
            assert await outsider.game(match.id, "{ id }", inviteCode=code) is None
            async with outsider.watch(match.id, BRIEF_UPDATE, inviteCode=code) as watcher:
                assert await watcher.error_code() == "NOT_FOUND"


async def test_a_refused_watcher_gets_nothing_later_either(ann, bob, cleo):
    match = await Match.seated(ann, visibility="PRIVATE")
    async with cleo.socket() as socket:
        assert await (await socket.watch(match.id)).error_code() == "NOT_FOUND"

        async with ann.watch(match.id, BRIEF_UPDATE, afterVersion=2) as member:
            await bob.do("joinGame", gameId=match.id, inviteCode=match.invite_code)
            await member.until(3)
        await socket.send(type="ping")

        assert await socket.connection.recv() == '{"type":"pong"}'


async def test_a_bad_token_opens_no_private_game(ann, http, server):
    match = await Match.seated(ann, visibility="PRIVATE")
    mistaken = Client(http, server, ann.token[:-1])

    assert await mistaken.game(match.id) is None
    with pytest.raises(ConnectionClosed) as closed:
        async with mistaken.socket():
            pass
    assert closed.value.rcvd.code == 4403


@pytest.mark.parametrize("visibility", ["PUBLIC", "PRIVATE"])
async def test_the_invite_code_is_shown_to_members_only(ann, bob, cleo, visibility):
    match = await Match.seated(ann, bob, visibility=visibility, sit=False)
    code = match.invite_code

    for viewer, shown in [(ann, code), (bob, code), (cleo, None)]:
        assert (await viewer.game(match.id, inviteCode=code))["inviteCode"] == shown
        async with viewer.watch(match.id, inviteCode=code) as watcher:
            assert (await watcher.next())["game"]["inviteCode"] == shown


async def test_a_member_who_leaves_a_private_game_sees_that_and_no_more(ann, bob, cleo):
    match = await Match.seated(ann, bob, visibility="PRIVATE")
    async with bob.watch(match.id) as watcher:
        await watcher.next()

        await bob.do("leaveGame", gameId=match.id)
        await cleo.do("joinGame", gameId=match.id, inviteCode=match.invite_code)

        last = await watcher.next()
        assert [event["__typename"] for event in last["events"]] == ["SeatFreed"]
        assert last["game"]["inviteCode"] is None
        assert await watcher.error_code() == "NOT_FOUND"
    assert await bob.game(match.id) is None


async def test_an_expert_sees_no_target_but_their_own_by_any_way_out(ann, bob, cleo, anybody):
    match = await Match.started(ann, bob, rules=EXPERT)
    await match.play(4, to_win=False)
    version = (await ann.game(match.id))["version"]
    past = " ".join(
        f"at{at}: state(atVersion: {at}) {{ ... on LabyrinthState {{ ...Targets }} }}"
        for at in range(version + 1)
    )
    every_query = f"""{{
        game(id: "{match.id}") {{ ...Whole {past} }}
        invitation(code: "{match.invite_code}") {{ ...Whole }}
        games(filter: {{playerId: "{ann.id}"}}, first: 1) {{ edges {{ node {{ ...Whole }} }} }}
    }}
    fragment Whole on Game {WHOLE_GAME}
    fragment Targets on LabyrinthState {{ pawns {{ color target {{ number }} }} }}
    """

    for viewer, own in [(ann, {"RED"}), (bob, {"YELLOW"}), (cleo, set()), (anybody, set())]:
        answers = list((await viewer.data(every_query)).values())
        for after in (None, 0):
            async with viewer.watch(match.id, afterVersion=after) as watcher:
                answers.append(await watcher.until(version))

        assert [targets_shown(answer) for answer in answers] == [own] * 5
        assert not any(found.get("seed") for found in objects_in(answers))


async def test_an_answer_and_its_retry_show_no_rival_target(ann, bob):
    match = await Match.seated(ann, bob, rules=EXPERT)
    start = {"gameId": match.id, "firstColor": "YELLOW", "commandId": "start"}

    answer = await ann.do("startGame", **start)
    await match.play(4, to_win=False)
    retried = await ann.do("startGame", **start)

    assert any(event.get("owner") == "YELLOW" for event in events_of([answer]))
    assert targets_shown([answer, retried]) <= {"RED"}


async def test_players_who_interleave_one_document_each_get_their_own_view(ann, bob, anybody):
    match = await Match.started(ann, bob, rules=EXPERT)
    await match.play(2, to_win=False)

    async def targets_seen_by(viewer):
        async with viewer.socket() as socket:
            operations = [await socket.watch(match.id) for _ in range(5)]
            operations += [await socket.start(documents.game(), id=match.id) for _ in range(5)]
            answers = await asyncio.gather(*(viewer.game(match.id) for _ in range(5)))
            answers += [await operation.next() for operation in operations]
        return [targets_shown(answer) for answer in answers]

    seen = await asyncio.gather(*map(targets_seen_by, [ann, bob, anybody]))

    assert seen == [[{"RED"}] * 15, [{"YELLOW"}] * 15, [set()] * 15]
