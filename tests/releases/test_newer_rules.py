"""A release with newer rules serves beside an older one, and is rolled back.

The older one is each past release in turn, and then today's code.
"""

import pytest

from releases import RELEASES, ReleaseError, install
from tests.releases.playing import LABYRINTH, Table
from tests.releases.programs import output_of
from tests.support import newer_rules
from tests.support.accounts import call
from tests.support.background import open_transaction
from tests.support.clients import eventually
from tests.support.newer_rules import CLASSIC, NEXT_TABLE
from tests.support.servers import TABLEE, Server
from tests.support.tables import events_until, guests, quick_match, refusal, ticket_of

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

PINNED = """
    SELECT (events -> 0 -> 'rules_version')::int, (events -> 1 -> 'table_rules_version')::int
    FROM commands WHERE game_id = $1 AND previous_version = 0
"""
NOTHING_IS_DEFERRED = "SELECT NOT EXISTS (SELECT FROM deferred_entries)"
RATED = {"rules": LABYRINTH, "rated": True, "maxPlayers": 2, "turnSeconds": 3600}


@pytest.fixture(params=[*RELEASES, "today"], ids=str)
def older(request):
    try:
        return [TABLEE if request.param == "today" else install(request.param).tablee]
    except ReleaseError as error:
        pytest.skip(str(error))


def on(server, table):
    return table.through(lambda player: player.through(server))


async def pinned_by(table, database):
    (versions,) = await database.fetch(PINNED, table.id)
    return tuple(versions)


async def tokens_won(table):
    game = await table.read("{ events(first: 1000) { __typename } }")
    return game["events"].count({"__typename": "TokenWon"})


async def listed(player):
    page = await player.data("{ games { edges { node { id } } } }")
    return {edge["node"]["id"] for edge in page["games"]["edges"]}


async def rated_games(player):
    rated = await player.data("{ ratingHistory(pool: LABYRINTH) { gameId } }")
    return {change["gameId"] for change in rated["ratingHistory"]}


async def finished_games(player):
    counted = await player.data("{ statistics { games { finished } } }")
    return counted["statistics"]["games"]["finished"]


async def test_only_what_is_new_waits_for_the_end_of_an_upgrade(older, own_urls, database, http):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        ann, bob = await guests(http, [new], 2)

        async def is_classic(answered):
            answer = await ann.send("createGame", "{ __typename }", rules=CLASSIC)
            return answer["__typename"] == answered

        with Server(command=older, **own_urls) as old:
            await eventually(lambda: is_classic("Refusal"))
            assert await refusal(ann, "createGame", rules=CLASSIC) == "UNAVAILABLE"
            assert (await quick_match(ann, CLASSIC))["code"] == "UNAVAILABLE"
            during = await Table.started(ann, bob, **RATED)
            assert await pinned_by(during, database) == (1, None)
            await on(old, during).play(4)

        await eventually(lambda: is_classic("GameUpdate"))
        after = await Table.started(ann, bob, **RATED)
        assert await pinned_by(after, database) == (2, NEXT_TABLE)
        await during.play()
        await after.play()

        assert (await tokens_won(during), await tokens_won(after)) == (12, 2)
        assert "Faults: 0" in output_of(*newer_rules.COMMAND, "verify", **own_urls)
        assert "Traceback" not in new.log


async def test_after_a_rollback_newer_games_are_refused_and_the_others_go_on(
    older, own_urls, database, http
):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        ann, bob, cleo, dan = await guests(http, [new], 4)
        folded = await Table.started(ann, bob, rules=CLASSIC, turnSeconds=3600)
        assert await listed(ann) == {folded.id}
        for player in (ann, cleo):
            await quick_match(player, CLASSIC, players=3)

        # It dies before any projection has folded these two.
        async with open_transaction(own_urls["DATABASE_URL"]) as holding:
            await holding.execute("SELECT FROM checkpoints FOR UPDATE")
            finished = await Table.started(ann, bob, **RATED)
            await finished.play()
            timed = await Table.started(ann, bob, rules=LABYRINTH, turnSeconds=2)
            new.kill()
        newer = [folded, finished, timed]
        versions = "SELECT array_agg(version ORDER BY at) FROM commands WHERE game_id = ANY($1)"
        stored = await database.fetch_value(versions, [table.id for table in newer])

        with Server(command=older, **own_urls) as old:
            ann, cleo, dan = (player.through(old) for player in (ann, cleo, dan))
            for table in newer:
                assert await refusal(ann, "leaveGame", gameId=table.id) == "UNAVAILABLE"
                answer = await ann.request("query ($id: ID!) { game(id: $id) { id } }", id=table.id)
                assert answer["errors"][0]["extensions"]["code"] == "UNAVAILABLE"

            await quick_match(cleo)
            await quick_match(dan)
            matched = await eventually(lambda: game_of_ticket(cleo))
            ordinary = await Table.started(cleo, dan, **RATED)
            await ordinary.play()
            hurried = await Table.started(cleo, dan, rules=LABYRINTH, turnSeconds=3)
            await events_until(cleo, hurried.id, "TurnTimedOut")

            assert await listed(cleo) == {matched, ordinary.id, hurried.id}
            assert await rated_games(cleo) == {ordinary.id}
            assert await finished_games(cleo) == 1
            for game_id in (hurried.id, matched):
                await cleo.do("leaveGame", "{ __typename }", gameId=game_id)
            assert await database.fetch_value(versions, [table.id for table in newer]) == stored
            assert not await database.fetch_value(NOTHING_IS_DEFERRED)
            assert "Traceback" not in old.log, old.log

        new.start()
        ann = ann.through(new)
        await eventually(lambda: database.fetch_value(NOTHING_IS_DEFERRED))
        assert await listed(ann) >= {table.id for table in newer}
        assert await rated_games(ann) == {finished.id}
        await folded.play()
        assert await tokens_won(folded) == 2
        assert "Faults: 0" in output_of(*newer_rules.COMMAND, "verify", **own_urls)


async def test_an_unfinished_newer_game_keeps_nobody_from_opening_a_table_today(own_urls, http):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        ann, bob = await guests(http, [new], 2)
        await Table.started(ann, bob, **RATED)
        await listed(ann)

    with Server(TABLEE_RATE_LIMITS="on", **own_urls) as old:
        table = await Table.opened(ann.through(old), rules=LABYRINTH)
        assert await listed(table.host) == {table.id}


async def test_a_newer_game_holds_up_no_notice_block_or_list_today(own_urls, http):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        ann, bob, cleo = await guests(http, [new], 3)
        await Table.opened(ann, rules=LABYRINTH)
        await listed(ann)

    with Server(**own_urls) as old:
        ann, bob = ann.through(old), bob.through(old)
        table = await Table.opened(ann, bob, rules=LABYRINTH)
        await table.do(ann, "startGame", firstColor="RED")

        async with ann.socket() as socket:
            notices = await socket.start("subscription { myUpdates { kind game { id } } }")
            assert await notices.next() == {"kind": "MY_TURN", "game": {"id": table.id}}
        assert (await call(ann, "blockPlayer", playerId=cleo.id))["ok"]
        assert table.id in output_of(TABLEE, "admin", "live", **own_urls)


async def test_aborting_a_newer_game_lets_its_player_open_a_table_again(release, own_urls, http):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        ann, bob = await guests(http, [new], 2)
        table = await Table.started(ann, bob, **RATED)
        await listed(ann)

    with Server(command=[release.tablee], TABLEE_RATE_LIMITS="on", **own_urls) as old:
        output_of(*newer_rules.COMMAND, "admin", "abort", table.id, **own_urls)

        opened = await Table.opened(ann.through(old), rules=LABYRINTH)
        assert await listed(opened.host) == {opened.id}


async def test_ties_are_averaged_only_at_tables_opened_once_the_release_has_stopped(
    release, own_urls, database, http
):
    for_four = RATED | {"maxPlayers": 4}
    with Server(command=[release.tablee], **own_urls) as old, Server(**own_urls) as new:
        ann, bob, cleo = await guests(http, [new], 3)
        during = await Table.started(ann, bob, cleo, **for_four)
        assert await pinned_by(during, database) == (1, None)
        await on(old, during).play()
        assert await rated_games(ann.through(old)) == {during.id}
        old.stop()

        async def is_pinned():
            table = await Table.opened(ann, **for_four)
            return await pinned_by(table, database) == (1, 2) and table

        after = await eventually(is_pinned)
        old.start()
        assert await refusal(ann.through(old), "leaveGame", gameId=after.id) == "UNAVAILABLE"
        assert "Faults: 0" in output_of(TABLEE, "verify", **own_urls)


async def game_of_ticket(player):
    game = (await ticket_of(player))["game"]
    return game and game["id"]


async def test_a_release_never_matches_a_ticket_whose_option_it_would_ignore(
    release, own_urls, http
):
    with Server(command=newer_rules.COMMAND, **own_urls) as new:
        (ann,) = await guests(http, [new], 1)
        await quick_match(ann, CLASSIC)
        assert await ticket_of(ann)

    with Server(command=[release.tablee], **own_urls) as old:
        assert await ticket_of(ann.through(old)) is None
