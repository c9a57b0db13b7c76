"""Ratings, and the questions of the example and the manual, on simulated games."""

import asyncio
import os
import pty
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import chdir, suppress
from pathlib import Path
from statistics import mean

import asyncpg
import duckdb
import pytest
from pyarrow import parquet

from api.cli.simulate import lineup_for
from bench.population import populate
from domain.actors import BotLevel
from infra.eventlog.analytics_views import AnalyticsViews
from infra.eventlog.feed import advance_feed
from infra.migrations import migrate
from infra.postgres.database import connect
from infra.stores.materials import MaterialStore
from services.play.materials import encode_material
from services.simulation import simulate
from tests.infra.ownership.databases import execute, started
from tests.services.analytics.past import store, tablee
from tests.services.analytics.recount import raw_games
from tests.services.analytics.test_export import EXAMPLE
from tests.services.analytics.test_privacy import ONE_CARD, strangers
from tests.support.servers import TABLEE, create_database, environment_with

DOCS = Path(__file__).parents[3] / "docs" / "analytics.md"


@pytest.fixture(scope="module")
def trial(embedded, tmp_path_factory):
    """An export by the command, from a database on which no server has folded the ratings."""
    folder = tmp_path_factory.mktemp("export")

    async def fill():
        url = await create_database(embedded.database_url)
        async with connect(url) as database:
            await migrate(database)
            await populate(database, 36)
            await MaterialStore(database).store_shipped(*encode_material(ONE_CARD))
            await store(database, *(strangers("near", wrong) for wrong in ("far", "near", "near")))
            for game in ("labyrinth", "mayage"):
                await simulate(lineup_for(game, (BotLevel.EASY,) * 2), 6, store_in=database)
            urls = {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}
            done = await tablee(
                urls | {"FORCE_COLOR": "1"}, "export", "--out", folder, "--positions"
            )
            assert (done.returncode, done.stderr) == (0, "")
            return urls, await raw_games(database)

    return folder, *asyncio.run(fill())


def table(folder, name):
    return parquet.read_table(folder / f"{name}.parquet").to_pylist()


def test_ratings_have_each_rated_seat_and_chain_from_game_to_game(trial):
    folder, _, raw = trial
    endings = {game: events[-1] for game, events in raw.items() if "rated" in vars(events[-1])}
    seats = {(row["game_id"], row["color"]): row["player"] for row in table(folder, "seats")}
    latest = defaultdict(lambda: 1000)

    rows = sorted(table(folder, "ratings"), key=lambda row: row["at"])

    assert len(rows) == sum(len(ending.ranks) for ending in endings.values()) == 12 * (2 + 2 + 3)
    for row in rows:
        ending, key = endings[row["game_id"]], (row["player"], row["pool"])
        assert row["player"] == seats[row["game_id"], row["color"]]
        assert (row["at"], row["pool"]) == (ending.at, ending.rated["pool"])
        assert (row["rank"], row["rating_before"]) == (ending.ranks[row["color"]], latest[key])
        latest[key] = row["rating_after"]
    assert len(set(latest.values())) > 2


async def test_analysts_read_ratings_through_a_rebuild_of_a_renamed_schema(database_url):
    await execute(database_url, "CREATE SCHEMA ratings CREATE TABLE changes (theirs text)")
    shown = "SELECT rating_before, rating_after FROM analytics.ratings ORDER BY 1, 2"
    kept = shown.replace("analytics.ratings", "tablee_ratings.changes")
    async with started(database_url) as (database, runners):
        await populate(database, 2)
        await runners["ratings"].catch_up()
        analyst = await asyncpg.connect(database_url)
        await analyst.execute("SET ROLE tablee_analyst; SET jit = off")
        before = await analyst.fetch(shown)

        await runners["ratings"].rebuild()

        assert await analyst.fetch(shown) == before == await database.fetch(kept) != []
        await analyst.close()


async def test_games_that_the_ratings_have_not_reached_wait_for_the_next_export(database_url):
    async with started(database_url) as (database, runners):
        await populate(database, 1)
        await advance_feed(database)
        behind = await AnalyticsViews(database).head()
        await runners["ratings"].catch_up()

        assert (behind, await AnalyticsViews(database).head()) == (0, 2)


def run_example(folder, tmp_path, *options):
    """By question: each label's figure, or else what is said in their place."""
    command = [sys.executable, EXAMPLE, folder, *options]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert (tmp_path / "analytics.png").read_bytes().startswith(b"\x89PNG")
    parts = (part.partition("? The ") for part in printed.split("\n\n"))
    figure = re.compile(r"^  (.+?) +(-?\d+\.\d) [+(]", re.MULTILINE)
    return {title: dict(figure.findall(text)) or text for title, asks, text in parts if asks}


def test_the_example_answers_every_question(trial, tmp_path):
    folder = trial[0]
    of_people = {row["game_id"] for row in table(folder, "games") if not row["simulated"]}
    misses = defaultdict(list)
    for row in table(folder, "answers"):
        if row["game_id"] in of_people:
            misses[f"level {row['level']}: {row['skill']}"].append(100 * (not row["passed"]))

    answers = run_example(folder, tmp_path)

    assert len(answers) == 10
    assert all(isinstance(figures, dict) for figures in answers.values()), answers
    delays = answers["Do players slow down when behind"]
    assert float(delays["labyrinth, behind"]) > 0 > float(delays["labyrinth, level"])
    skills = answers["Which skills are hard, at which level"]
    assert skills == {label: f"{mean(misses[label]):.1f}" for label in skills}
    assert answers["Which wrong choice misleads"] == {'"near" for: Which? [only]': "80.0"} | {
        '"far" for: Which? [only]': "20.0"
    }


@pytest.mark.lengthy
def test_the_example_says_what_games_between_bots_cannot_answer(trial, tmp_path):
    for file in trial[0].iterdir():
        if file.stem != "positions":
            (tmp_path / file.name).symlink_to(file)

    answers = run_example(tmp_path, tmp_path, "--simulated")

    assert "never rated" in answers["Do ratings predict results"]
    assert "Bots pick no choice" in answers["Which wrong choice misleads"]
    assert "--positions" in answers["Can a model learn to play"]
    assert "mayage, behind" in answers["Do players slow down when behind"]


def test_the_manuals_queries_give_rows(trial):
    questions = DOCS.read_text().partition("## Six questions")[2].partition("\n## ")[0]
    queries = re.findall(r"```sql\n(.*?)```", questions, re.DOTALL)

    with chdir(trial[0]):
        counts = [len(duckdb.sql(query).fetchall()) for query in queries]

    assert len(counts) == 7
    assert all(counts), counts


@pytest.mark.lengthy
def test_progress_shows_on_a_terminal_and_older_positions_do_not_stay(trial, tmp_path):
    for name in ("manifest.json", "positions.parquet"):
        (tmp_path / name).touch()
    screen, terminal = pty.openpty()
    command = [TABLEE, "export", "--out", tmp_path]
    environment = environment_with(**trial[1], TERM="xterm")
    shown = b""

    with subprocess.Popen(command, env=environment, stdout=terminal, stderr=terminal) as child:
        os.close(terminal)
        with suppress(OSError):  # which is how a terminal ends
            while part := os.read(screen, 4096):
                shown += part
    os.close(screen)

    assert child.returncode == 0
    assert re.search(rb"Exporting.*\d\d%.*Exported 51 games", shown, re.DOTALL)
    assert not (tmp_path / "positions.parquet").exists()
