import asyncio
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import duckdb
import pytest
from pyarrow import parquet

from domain.mayage.options import MayageOptions
from domain.table.commands import Leave, Start
from infra.errors import Unavailable
from infra.eventlog.analytics_views import AnalyticsViews, ExportFilter
from infra.eventlog.feed import advance_feed
from services.analytics import export as exporting
from services.analytics.export import TABLES
from services.analytics.table_files import CsvFile
from tests.services.analytics.past import FRENCH, MAZE, TYPED, Game, store, tablee
from tests.services.analytics.recount import Recount, of_type, raw_games
from tests.support.logs import new_id

EXAMPLE = Path(__file__).parents[3] / "examples" / "analytics.py"
FORMATS = ["parquet", "ndjson", "csv"]


async def export(
    database, folder, file_format="parquet", after=0, progress=id, *, positions=False, **wanted
):
    cursor = await advance_feed(database)
    manifest = exporting.ExportManifest(
        format=file_format, wanted=ExportFilter(**wanted), after=after, cursor=cursor
    )
    await exporting.export(
        AnalyticsViews(database), manifest, folder, progress, with_positions=positions
    )
    return manifest


def column(folder, table, name="game_id"):
    return parquet.read_table(folder / f"{table}.parquet")[name].to_pylist()


def resigned_game():
    ann, bob = new_id(), new_id()
    return Game("2030-01-01", MAZE, ann, bob).hosting(Start()).play(2).do(bob, Leave())


async def test_every_format_holds_the_views_row_for_row(past, log, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "EVENTS_AT_ONCE", 700)
    monkeypatch.setattr(exporting, "POSITIONS_AT_ONCE", 30)

    for file_format in FORMATS:
        manifest = await export(log, tmp_path, file_format, private_too=True)

    for table in TABLES:
        in_view = [dict(row) for row in await log.fetch(f"SELECT * FROM analytics.{table}")]
        in_file = parquet.read_table(tmp_path / f"{table}.parquet").to_pylist()
        documents = [name for name, kind in manifest.columns[table].items() if kind == "jsonb"]
        for row in in_view:
            row.update({name: row[name].decode() for name in documents if row[name]})
        assert Counter(tuple(row.items()) for row in in_file) == Counter(
            tuple(row.items()) for row in in_view
        )
        assert manifest.rows[table] == len(in_view)

        typed = duckdb.sql(f"FROM '{tmp_path}/{table}.parquet'")
        types = dict(zip(typed.columns, map(str, typed.types), strict=True))
        as_csv = duckdb.read_csv(str(tmp_path / f"{table}.csv"), header=True, dtype=types)
        assert (len(as_csv), len(typed.except_(as_csv))) == (len(in_file), 0)
        text = (tmp_path / f"{table}.ndjson").read_text()
        for line, row in zip(map(json.loads, text.splitlines()), in_file, strict=True):
            times = {name: row[name].isoformat() for name in row if hasattr(row[name], "tzinfo")}
            data = {name: json.loads(row[name]) for name in documents if row[name]}
            assert {k: v for k, v in line.items() if k not in times} == {
                k: v for k, v in (row | data).items() if k not in times
            }
            assert all(line[name][:19] == time[:19] for name, time in times.items())
        assert not any(each in text for each in [*TYPED, *(person.id for person in past.people)])


async def test_the_command_writes_the_public_games_that_have_ended(past, log, tmp_path):
    done = await tablee(past.urls, "export", "--out", tmp_path / "new")

    assert (done.returncode, done.stderr) == (0, "")
    assert {file.name for file in (tmp_path / "new").iterdir()} == {
        "manifest.json",
        *(f"{table}.parquet" for table in TABLES),
    }
    public = [g for g in past.games.values() if g.table.has_ended and g.table.is_public]
    assert sorted(column(tmp_path / "new", "games")) == sorted(game.game_id for game in public)
    assert len(column(tmp_path / "new", "events")) == sum(game.table.version for game in public)
    assert f"--after {await advance_feed(log)}" in done.stdout


def test_the_example_answers_from_an_export_and_plots(tmp_path, exported_duels):
    folder, streams = exported_duels
    raw, quizzes = (Recount(streams, {"kind": kind}) for kind in ("LABYRINTH", "MAYAGE"))
    by_umbrellas = defaultdict(list)
    for events in quizzes.finished:
        ranks = events[-1].ranks
        for color, rank in ranks.items():
            won = sum(color in each.awarded for each in of_type(events, "ActivityResolved"))
            walks = [walk for walk in of_type(events, "ExplorerWalked") if walk.color == color]
            use = "spent" if any(walk.used_umbrella for walk in walks) else "kept"
            label = f"won {'one' if won == 1 else 'several'}, {use}"
            by_umbrellas[label] += [(rank == 1) / list(ranks.values()).count(1)] * bool(won)
    umbrellas = {label: wins for label, wins in by_umbrellas.items() if len(wins) > 1}
    assert umbrellas

    printed = subprocess.check_output([sys.executable, EXAMPLE, folder], cwd=tmp_path, text=True)

    lines = printed.partition("Do players slow down")[0].splitlines()
    figures = {line[2:30].strip(): line[30:].split()[0] for line in lines if "n = " in line}
    assert figures == {
        "labyrinth, 2 seats": f"{100 * (raw.wins[2, 1] / 5 - 0.5):.1f}",
        "mayage, 2 seats": f"{100 * (quizzes.wins[2, 1] / 5 - 0.5):.1f}",
        **{label: f"{100 * (mean(wins) - 0.5):.1f}" for label, wins in umbrellas.items()},
        "2 crossroads, 2 seats": f"{sum(raw.turns) / 5:.1f}",
    }
    assert (tmp_path / "analytics.png").read_bytes().startswith(b"\x89PNG")


async def test_the_example_says_when_it_leaves_simulated_games_out(log, tmp_path):
    await export(log, tmp_path)

    done = await asyncio.to_thread(
        subprocess.check_output, [sys.executable, EXAMPLE, tmp_path], cwd=tmp_path, text=True
    )

    assert done.startswith("These are people's games. For the simulated ones, add --simulated.")


@pytest.fixture
async def exported_duels(database, tmp_path):
    """Five games of each kind."""
    tables = [
        Game(f"2030-01-0{day}", options, new_id(), new_id(), pack=pack)
        for day in range(1, 6)
        for options, pack in [(MAZE, None), (MayageOptions(), FRENCH)]
    ]
    await store(database, *(table.hosting(Start()).play() for table in tables))
    await export(database, tmp_path / "export")
    return tmp_path / "export", await raw_games(database)


async def test_filters_choose_games_by_kind_id_and_day_of_ending(past, log, tmp_path):
    day = past.games["slow"].steps[-1].commit.at.date()

    for wanted, names in [
        (
            {"game": "MAYAGE"},
            ["quiz", "quiz with a bot", "quiz with a program", "race", "simulated quiz"],
        ),
        ({"game": past.games["aborted"].game_id}, ["aborted"]),
        ({"game": past.games["lesson"].game_id}, []),
        ({"since": day, "until": day}, ["midnight", "slow"]),
    ]:
        await export(log, tmp_path, **wanted)

        assert set(column(tmp_path, "games")) == {past.games[name].game_id for name in names}


async def test_games_that_end_during_an_export_come_once_and_whole_in_the_next(
    database, tmp_path, monkeypatch
):
    early, late = resigned_game(), Game("2030-01-01", MAZE, new_id(), new_id()).hosting(Start())
    await store(database, early, late)
    columns = AnalyticsViews.columns

    async def meanwhile(archive, table):
        if table == "games" and not late.table.has_ended:
            await store(database, late.play(2).hosting(Leave()))
            await advance_feed(database)
        return await columns(archive, table)

    monkeypatch.setattr(AnalyticsViews, "columns", meanwhile)

    first = await export(database, tmp_path / "1")
    second = await export(database, tmp_path / "2", after=first.cursor)
    await export(database, tmp_path / "3", after=second.cursor)

    assert column(tmp_path / "1", "events") == [early.game_id] * early.version
    assert column(tmp_path / "2", "events") == [late.game_id] * late.version
    assert column(tmp_path / "3", "events") == []


async def test_an_empty_database_gives_empty_tables_with_their_columns(database, tmp_path):
    for file_format in FORMATS:
        manifest = await export(database, tmp_path, file_format)

    for table, columns in manifest.columns.items():
        assert {"game_id", "card_id", "tournament_id"} & set(columns)
        for file in (f"{table}.parquet", f"{table}.csv"):
            read = duckdb.sql(f"FROM '{tmp_path / file}'")
            assert (read.columns, len(read)) == (list(columns), 0)
        assert (tmp_path / f"{table}.ndjson").read_bytes() == b""


async def test_an_export_that_fails_leaves_no_file_and_spares_the_earlier_ones(log, tmp_path):
    await export(log, tmp_path / "old", game="MAYAGE")
    before = {file.name: file.read_bytes() for file in (tmp_path / "old").iterdir()}

    def fail(_position):
        raise Unavailable("gone")

    for folder in ("old", "new"):
        with pytest.raises(Unavailable):
            await export(log, tmp_path / folder, progress=fail)

    assert {file.name: file.read_bytes() for file in (tmp_path / "old").iterdir()} == before
    assert not (tmp_path / "new").exists()


def test_text_that_looks_like_a_formula_stays_text_in_a_csv(tmp_path):
    file = CsvFile(tmp_path / "t.csv", {"words": "text", "number": "integer"})

    file.write(b"=1,-1\n+a,2\n-b,3\n@c,4\nd=e,5\n")
    file.close()

    lines = (tmp_path / "t.csv").read_text().replace('"', "").split()
    assert lines == ["words,number", "'=1,-1", "'+a,2", "'-b,3", "'@c,4", "d=e,5"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--since 31/01/2030", "31/01/2030"),
        ("--since 2030-02-02 --until 2030-02-01", "2030-02-02"),
        ("--format xlsx", "xlsx"),
        ("--game chess", "chess"),
        ("--after 999999", "999999"),
        ("--out {}/manifest.json/below", "manifest.json/below"),
        ("--after 1 --out {}", "holds an export"),
    ],
)
async def test_bad_input_gets_one_line_that_names_it_and_no_file(past, tmp_path, options, named):
    (tmp_path / "manifest.json").touch()

    done = await tablee(
        past.urls, "export", "--out", tmp_path / "out", *options.format(tmp_path).split()
    )

    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    assert named in line
    assert [file.name for file in tmp_path.iterdir()] == ["manifest.json"]


async def test_heavy_reads_go_to_the_database_that_the_setting_names(
    past, database, database_url, tmp_path
):
    elsewhere = resigned_game()
    await store(database, elsewhere)
    await advance_feed(database)

    joint = "&" if "?" in database_url else "?"
    read_only = f"{database_url}{joint}default_transaction_read_only=on"
    urls = past.urls | {"TABLEE_ANALYTICS_DATABASE_URL": read_only}
    await tablee(urls, "export", "--out", tmp_path)

    assert column(tmp_path, "games") == [elsewhere.game_id]
