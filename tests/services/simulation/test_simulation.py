import json
import subprocess
from collections import Counter
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from api.cli.simulate import SIMULATIONS, lineup_for
from domain.actors import Bot, BotLevel, Operator
from domain.table.aggregate import TABLE
from domain.table.state import Status
from infra.errors import Unavailable
from infra.eventlog.event_store import EventStore
from infra.eventlog.feed import advance_feed
from infra.stores.materials import MaterialStore
from projections.commits import Commit
from projections.history import History
from services import simulation
from services.play.materials import Materials
from services.simulation import simulate
from services.simulation.bot_games import play, starter_of
from tests.support.servers import TABLEE, environment_with

EASY, MEDIUM, HARD = BotLevel


def tablee_simulate(arguments, **settings):
    return subprocess.run(
        [TABLEE, "simulate", *arguments.split()],
        env=environment_with(**settings),
        capture_output=True,
        text=True,
        timeout=60,
    )


async def stored_histories(database):
    rows = await database.fetch("SELECT DISTINCT game_id FROM commands")
    histories = {row["game_id"]: History(TABLE, row["game_id"]) for row in rows}
    for record in await EventStore(database).read(dict.fromkeys(histories, 0)):
        history = histories[record.stream_id]
        history.add(history.step_for(Commit.from_record(record, TABLE)))
    return list(histories.values())


@pytest.mark.parametrize("game", list(SIMULATIONS)[::2])
def test_the_entrants_take_turns_to_start(game):
    lineup = lineup_for(game, (EASY, MEDIUM, HARD))

    games = [play(lineup, number) for number in range(4)]

    starters = [game.table.seat(starter_of(game.table)).bot_level for game in games]
    assert starters == [EASY, MEDIUM, HARD, EASY]
    for game in games:
        assert tuple(game.table.seat(color).bot_level for color in game.entrants) == lineup.levels


async def test_ties_are_split():
    lineup = lineup_for("labyrinth", (HARD, HARD))
    games = [play(lineup, number) for number in range(10)]
    ranks = Counter(tuple(game.table.ranks[color] for color in game.entrants) for game in games)

    balance = await simulate(lineup, 10)

    assert ranks[1, 1] > 0
    assert balance.score == [(ranks[won] + ranks[1, 1] / 2) / 10 for won in [(1, 2), (2, 1)]]


async def test_the_balance_depends_on_the_seed_and_not_on_the_cores(monkeypatch):
    lineup = lineup_for("mayage", (EASY, MEDIUM, EASY))
    in_one_process = await simulate(lineup, 13)
    with_another_seed = await simulate(lineup_for("mayage", lineup.levels, seed=1), 13)
    monkeypatch.setattr(simulation, "GAMES_PER_BATCH", 2)

    on_two_cores = await simulate(lineup, 13, cores=2)

    assert on_two_cores == in_one_process != with_another_seed


async def test_stored_games_are_finished_public_games_that_the_operator_opened(database):
    lineup = lineup_for("mayage", (EASY, HARD))

    balance = await simulate(lineup, 3, store_in=database)

    histories = await stored_histories(database)
    assert len(histories) == 3
    assert sum(history.version for history in histories) == balance.events
    for history in histories:
        first, *moves = (step.commit for step in history.steps)
        assert (history.state.status, history.state.is_public) == (Status.FINISHED, True)
        assert first.actor == Operator()
        assert all(isinstance(move.actor, Bot) for move in moves)
        assert all(one.at < other.at for one, other in pairwise([first, *moves]))
        assert moves[-1].at <= datetime.now(UTC)
        pack = await Materials(MaterialStore(database)).pinned_by(history.state)
        assert pack == lineup.material.content
    assert await advance_feed(database) == 3 * 2  # each game's start and finish
    assert await database.fetch("SELECT FROM timers") == []


async def test_an_interruption_leaves_no_game_stored_by_half(database):
    await database.fetch("""
        CREATE FUNCTION go_down() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE admin_shutdown; END'
    """)
    await database.fetch("""
        CREATE TRIGGER midway BEFORE INSERT ON commands
        FOR EACH ROW WHEN (new.version > 20) EXECUTE FUNCTION go_down()
    """)

    with pytest.raises(Unavailable):
        await simulate(lineup_for("labyrinth", (HARD, HARD)), 2, store_in=database)

    assert await stored_histories(database) == []


async def test_the_command_prints_each_seats_score_and_stores_on_request(
    embedded, database_url, database
):
    ended = tablee_simulate(
        "--game labyrinth-expert --seats easy,hard --games 4 --json --store",
        DATABASE_URL=database_url,
        REDIS_URL=embedded.redis_url,
    )

    assert ended.returncode == 0, ended.stderr
    printed = json.loads(ended.stdout)
    assert (printed["games"], printed["score"]) == (4, [0, 1])
    assert printed["score_by_position"] == [0.5, 0.5]
    assert [[round(end, 4) for end in ends] for ends in printed["score_interval"]] == [
        [0, 0.4899],
        [0.5101, 1],
    ]
    pools = [history.state.options.pool for history in await stored_histories(database)]
    assert pools == ["LABYRINTH_EXPERT"] * 4


async def test_the_command_plays_with_the_crossroads_asked_for(embedded, database_url, database):
    ended = tablee_simulate(
        "--crossroads 0 --games 1 --store", DATABASE_URL=database_url, REDIS_URL=embedded.redis_url
    )

    assert ended.returncode == 0, ended.stderr
    (history,) = await stored_histories(database)
    assert history.state.options.crossroads == 0


def test_the_command_reports_in_words_without_a_database():
    ended = tablee_simulate("--seats HARD,easy --games 2")

    assert ended.stdout.splitlines()[1].split()[:2] == ["hard", "100.0%"]


@pytest.mark.parametrize(
    "wrong",
    [
        "--seats easy",
        "--seats easy,wise",
        "--games 0",
        "--game go",
        "--crossroads 3",
        "--game mayage --crossroads 0",
    ],
)
def test_bad_input_gets_one_line_that_names_it(wrong):
    ended = tablee_simulate(wrong)

    assert (ended.returncode, ended.stdout) == (2, "")
    (line,) = ended.stderr.splitlines()
    assert all(word in line for word in wrong.split())
