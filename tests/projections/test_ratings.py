"""The tables of ratings, folded from results written straight to the log."""

import random
from datetime import UTC, datetime, timedelta

from domain.actors import Operator
from domain.colors import CLOCKWISE
from domain.table.events import FinishReason, GameFinished, RatedGame, RulesPinned
from infra.eventlog.event_store import Append, EventStore
from projections.commits import Commit
from projections.ratings.folding import Ratings
from projections.ratings.reading import TOP, Leaderboard, RatingTables
from projections.runner import Runner
from tests.support.logs import new_id

NEW_YEAR = datetime(2031, 1, 1, tzinfo=UTC)


async def new_players(database, count):
    added = "INSERT INTO players (name) SELECT '' FROM generate_series(1, $1) RETURNING id"
    return [player for (player,) in await database.fetch(added, count)]


async def finish(database, ranks, at=NEW_YEAR, pool="LABYRINTH", pins=()):
    seats = dict(zip(CLOCKWISE, ranks, strict=False))
    by_color = {color: ranks[player] for color, player in seats.items()}
    event = GameFinished(FinishReason.PLAYED_OUT, by_color, RatedGame(pool, seats))
    record = Commit(new_id(), 0, at, Operator(), (*pins, event)).to_record()
    assert await EventStore(database).append([Append(record, enters_feed=True)])


async def installed(database):
    runner = Runner(database, Ratings())
    await runner.install()
    return runner, RatingTables(database, runner.schema)


async def all_rows(database):
    return [
        await database.fetch(f"SELECT * FROM ratings.{table} ORDER BY 1, 2, 3")
        for table in ("standings", "spread", "changes")
    ]


async def test_a_season_starts_afresh_while_all_time_goes_on(database):
    runner, tables = await installed(database)
    ann, bob = await new_players(database, 2)
    await finish(database, {ann: 1, bob: 2}, NEW_YEAR - timedelta(seconds=1))
    await finish(database, {ann: 2, bob: 1}, NEW_YEAR)

    await runner.catch_up()

    december, january, ever = [
        await tables.page(Leaderboard("LABYRINTH", season), TOP, 10)
        for season in ("2030-12", "2031-01", "all")
    ]
    assert (december[0].player, january[0].player) == (ann, bob)
    assert december[0].skill == january[0].skill
    assert [standing.skill.played for standing in ever] == [2, 2]
    assert await tables.seasons("LABYRINTH") == ["2031-01", "2030-12"]
    assert await tables.seasons("MAYAGE") == []


async def test_after_many_games_with_ties_ranks_are_right_and_a_rebuild_changes_nothing(database):
    runner, tables = await installed(database)
    players, chance = await new_players(database, 30), random.Random(0)
    for day in range(60):
        scores = {each: chance.randrange(3) for each in chance.sample(players, 2 + day % 3)}
        ranks = {each: 1 + sum(s > own for s in scores.values()) for each, own in scores.items()}
        pool = chance.choice(["LABYRINTH", "MAYAGE"])
        await finish(database, ranks, NEW_YEAR + timedelta(days=day), pool)
        await runner.catch_up()
    live = await all_rows(database)

    await runner.rebuild()

    assert await all_rows(database) == live
    assert len(live[2]) == 180
    board = await tables.page(Leaderboard("MAYAGE"), TOP, 100)
    ratings = [standing.skill.rating for standing in board]
    assert len(ratings) > 20
    assert [standing.rank for standing in board] == [1 + ratings.index(own) for own in ratings]
    assert [await tables.standing(Leaderboard("MAYAGE"), each.player) for each in board] == board


async def test_a_tie_is_rated_by_the_rules_that_its_game_pinned_and_so_again_by_a_rebuild(database):
    runner, tables = await installed(database)
    players = await new_players(database, 8)
    for table, pins in [(players[:4], []), (players[4:], [RulesPinned(2)])]:
        await finish(database, dict(zip(table, [1, 1, 3, 4], strict=True)), pins=pins)

    for fold in (runner.catch_up, runner.rebuild):
        await fold()

        changes = [(await tables.history(player, None, 1))[0] for player in players]
        gains = [change.after - change.before for change in changes]
        assert gains[:4] == [46, 46, 57, -92]
        assert gains[4] == gains[5] > gains[6] > gains[7]


async def test_a_farmer_with_rematches_ranks_below_ten_wins_over_a_regular(database):
    runner, tables = await installed(database)
    farmer, honest, regular, *guests = await new_players(database, 18)
    for guest in guests[:5]:
        await finish(database, {regular: 1, guest: 2})
    for _ in range(10):
        await finish(database, {honest: 1, regular: 2})
    for guest in guests[5:]:
        for _ in range(5):
            await finish(database, {farmer: 1, guest: 2})

    await runner.catch_up()

    board = await tables.page(Leaderboard("LABYRINTH"), TOP, 2)
    assert [standing.player for standing in board] == [honest, farmer]
