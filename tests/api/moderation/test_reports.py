"""Reports, and what a moderator reads of them."""

import asyncio
import json

from domain.actors import BOT_LEVELS
from tests.support import mayage_match
from tests.support.accounts import call, my_data
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.labyrinth_match import Match
from tests.support.lessons import Classroom
from tests.support.moderation import (
    CONDUCT,
    conduct,
    console,
    do,
    file_of,
    new_moderator,
    refused,
    report,
    reports_about,
)
from tests.support.tables import next_where, say, start_table


async def test_a_report_counts_once_and_only_its_sender_learns_of_it(ann, bob, moderator):
    match = await Match.started(ann, bob)
    await match.play(3, to_win=False)

    assert await asyncio.gather(*(report(ann, match.id, bob) for _ in range(4))) == [None] * 4

    (found,) = await reports_about(moderator, bob, "id reason turns { color version timedOut }")
    assert [turn["color"] for turn in found["turns"]] == ["RED", "YELLOW"]
    async with ann.socket() as socket:
        updates = await socket.start(f"subscription {{ conductUpdates {CONDUCT} }}")
        assert not (await updates.next())["reports"][0]["isDealtWith"]
        await do(moderator, "dismissReport", reportId=found["id"], reason="Only slow.")
        (sent,) = (await updates.next())["reports"]
        assert sent["isDealtWith"]
        assert sent["id"] != found["id"]
        await do(ann, "acknowledgeConduct", ids=[sent["id"], "?"])
        assert (await updates.next())["reports"][0]["isSeen"]

    await report(ann, match.id, bob, "CHEATING")
    assert await reports_about(moderator, bob, "isOpen") == [{"isOpen": False}]
    assert len((await my_data(ann))["reports_sent"]) == 1
    assert found["id"] not in json.dumps([await conduct(bob), await my_data(bob)])


async def test_a_late_report_has_the_phrases_that_its_sender_received(ann, bob, cleo, moderator):
    game_id = await start_table(ann, bob, cleo)
    await say(bob, game_id, "OOPS")
    await say(cleo, game_id, "HELLO")
    await do(ann, "blockPlayer", playerId=bob.id)
    await say(bob, game_id, "GOODBYE")
    for player in (bob, cleo):
        await player.do("leaveGame", BRIEF_UPDATE, gameId=game_id)

    await report(ann, game_id, bob, "PESTERING")

    assert await reports_about(moderator, bob, "phrases { color phrase }") == [
        {"phrases": [{"color": "YELLOW", "phrase": "OOPS"}]}
    ]


async def test_only_a_member_reports_and_only_another_member(ann, bob, cleo, moderator):
    public = await start_table(ann, bob, botTakeover="EASY")
    private = await start_table(ann, bob, visibility="PRIVATE")
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=public)
    robot = (await ann.game(public, "{ seats { player { id } } }"))["seats"][1]["player"]["id"]

    assert await report(cleo, public, bob) == "REPORT_BY_MEMBERS_ONLY"
    assert await report(cleo, private, bob) == await report(ann, "?", bob) == "NO_SUCH_GAME"
    for nobody in (ann.id, cleo.id, robot, "\0"):
        answer = await refused(ann, "report", gameId=public, playerId=nobody, reason="STALLING")
        assert answer == "NOT_REPORTABLE"
    assert await report(ann, public, bob) is None  # though a bot has his seat
    assert await console(moderator, f'game(id: "{private}") {{ id }}') == {"game": None}
    assert await refused(moderator, "abortGame", gameId=private, reason="x") == "NO_SUCH_GAME"


async def test_a_lessons_game_cannot_be_reported(http, server):
    room = await Classroom.created(http, server, size=2)
    one, other = await room.start(*room.pupils)
    game = await room.game_of(one)

    assert await report(one, game, other) == "REPORT_IN_LESSON"


async def test_a_replay_shows_no_card_nickname_answer_code_or_seed(ann, bob, moderator):
    rows = (
        f"{world},Secret question?,secretword,,Secret skill" for world in ("Numbers", "Umbrella")
    )
    sheet = "\n".join(["world,question,answer,wrong 1,skill", *rows])
    pack = await mayage_match.upload(ann, sheet, name="Secret pack", onlyMyCards=True)
    match = await mayage_match.Match.started(ann, bob, pack=pack["key"])
    await do(bob, "nameSeat", gameId=match.id, color="YELLOW", nickname="Secret name")
    card = await match.next_card()
    for color in (await ann.game(match.id, "{ waitingFor }"))["waitingFor"]:
        await match.answer(color, card, "secret guess")
    await report(ann, match.id, bob)
    select = everything("Game", frozenset({"insertions", "playableCards"}))

    own = json.dumps(await ann.game(match.id, select)).lower()
    seen = (await console(moderator, f'game(id: "{match.id}") {select}'))["game"]

    assert all(text in own for text in ("secret question", "secret pack", "secret skill"))
    assert "secret" not in json.dumps(seen).lower()
    assert pack["key"] not in json.dumps(seen)
    assert (seen["inviteCode"], seen["fairness"]["seed"]) == (None, None)
    assert "CardAnswered" in [event["__typename"] for event in seen["events"]]
    assert await moderator.game(match.id, "{ id }") is None


async def test_a_moderator_neither_sees_nor_handles_their_own_case(ann, moderator, http, server):
    colleague = await new_moderator(http, server)
    game_id = await start_table(ann, moderator)
    await report(ann, game_id, moderator)
    (found,) = await reports_about(colleague, moderator)

    assert await reports_about(moderator, moderator) == []
    assert found not in (await console(moderator, "reports(first: 100) { id }"))["reports"]
    assert [
        await refused(moderator, "dismissReport", reportId=found["id"], reason="x"),
        await refused(moderator, "warn", playerId=moderator.id, reason="x"),
        await refused(moderator, "abortGame", gameId=game_id, reason="x"),
        await refused(colleague, "ban", playerId=moderator.id, reason="x"),
    ] == ["NO_SUCH_REPORT", *["MODERATOR_IS_INVOLVED"] * 2, "PLAYER_IS_MODERATOR"]

    await do(colleague, "dismissReport", reportId=found["id"], reason="x")
    assert {"gameId": game_id} in (await console(colleague, "record { gameId }"))["record"]
    assert {"gameId": game_id} not in (await console(moderator, "record { gameId }"))["record"]


async def test_the_queue_is_live_on_another_replica_until_the_role_goes(
    ann, bob, cleo, moderator, other_server, sql
):
    game_id = await start_table(ann, bob, cleo)
    async with moderator.through(other_server).socket() as socket:
        queue = await socket.start("subscription { reportQueue(first: 100) { player { id } } }")
        await queue.next()

        await report(ann, game_id, bob)
        await next_where(queue, lambda reports: {"player": {"id": bob.id}} in reports)
        await sql.execute("DELETE FROM moderators WHERE player_id = $1", moderator.id)
        await report(ann, game_id, cleo)

        assert await queue.error_code() == "NOT_ALLOWED"
        assert await (await socket.start("{ moderation { __typename } }")).next() is None


async def test_a_player_is_found_by_a_past_name_until_they_are_erased(ann, moderator, sql):
    await sql.execute("UPDATE players SET name = 'Écureuil 100%' WHERE id = $1", ann.id)
    await call(ann, "drawName")

    async def found(name):
        players = await console(moderator, f"findPlayers(name: {json.dumps(name)}) {{ id }}")
        return [player["id"] for player in players["findPlayers"]]

    for name in ("écureuil 100%", " ECUREUIL  100 ", ann.id, ann.id.upper()):
        assert await found(name) == [ann.id]
    assert await found("_") == await found("") == await found("\0") == []
    robot = next(iter(BOT_LEVELS))
    assert await found(robot) == []
    assert await console(moderator, f'player(id: "{robot}") {{ isGuest }}') == {"player": None}

    many = "INSERT INTO past_names SELECT $1, n::text FROM generate_series(1, 60) AS n"
    await sql.execute(many, ann.id)
    await call(ann, "drawName")
    assert len((await file_of(moderator, ann, "pastNames"))["pastNames"]) == 50
    await do(ann, "deleteMe")
    assert not await sql.fetch("SELECT FROM past_names WHERE player_id = $1", ann.id)


async def test_the_console_lists_public_games_and_counts_all(ann, bob, moderator):
    public = await start_table(ann, bob)
    await start_table(ann, bob, visibility="PRIVATE")

    seen = await console(moderator, f"liveGames(first: 1) {{ id }} load {everything('SiteLoad')}")

    assert seen["liveGames"] == (await file_of(moderator, bob, "games { id }"))["games"]
    assert seen["liveGames"] == [{"id": public}]
    assert seen["load"]["gamesInPlay"] >= 2
    assert seen["load"]["replicas"] >= 1
