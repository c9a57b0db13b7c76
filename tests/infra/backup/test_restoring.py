import asyncio
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest

from infra import migrations
from infra.backup.file import Draft
from infra.backup.manifest import BackupError
from infra.backup.taking import take_backup
from infra.postgres.database import connect
from infra.settings import Settings
from infra.stores.replicas import Registration
from services import wiring
from services.runtime.storage import storage
from tests.infra.backup.probes import altered, back_up, contents, entry, restore
from tests.infra.ownership.databases import everything
from tests.support import next_release
from tests.support.background import insert_uncommitted, open_transaction
from tests.support.servers import create_database

GAME = "00000000-0000-4000-8000-000000000001"


async def test_every_row_sequence_and_guard_comes_back(embedded, database_url, tmp_path):
    await restore(database_url)
    copy_url = await create_database(embedded.database_url)

    await back_up(database_url, tmp_path / "backup")
    assert await restore(copy_url, tmp_path / "backup") == []

    rows = await contents(copy_url)
    assert rows == await contents(database_url)
    assert all(rows[table] for table in ("commands", "typed_texts", "shelf", "game_list.games"))
    async with connect(copy_url) as copy:
        next_note = "SELECT nextval(pg_get_serial_sequence('feed_pending', 'note'))"
        assert await copy.fetch_value(next_note) > len(rows["feed"])
        with pytest.raises(asyncpg.RestrictViolationError):
            await copy.fetch("DELETE FROM commands")
        with pytest.raises(asyncpg.ForeignKeyViolationError):
            await copy.fetch("INSERT INTO tokens VALUES ('', $1, now())", GAME)


async def test_a_backup_is_of_one_moment(database, database_url, tmp_path, monkeypatch):
    member = Draft.member

    def commit_between_two_tables(draft, name):
        if name == "tables/feed.tsv":
            with ThreadPoolExecutor() as thread:
                thread.submit(asyncio.run, commit()).result()
        return member(draft, name)

    async def commit():
        async with open_transaction(database_url) as transaction:
            await insert_uncommitted(transaction, GAME)
            await transaction.execute("COMMIT")

    monkeypatch.setattr(Draft, "member", commit_between_two_tables)
    manifest = await take_backup(database, tmp_path / "backup")

    rows = {str(each.table): each.rows for each in manifest.tables}
    assert (rows["commands"], rows["feed_pending"]) == (0, 0)
    assert await database.fetch_value("SELECT count(*) FROM feed_pending") == 1


async def test_a_database_that_holds_data_is_refused_and_left_as_it_is(database_url):
    await restore(database_url)
    before = await contents(database_url)

    with pytest.raises(BackupError, match="already holds data"):
        await restore(database_url)
    assert await contents(database_url) == before


async def test_a_database_that_was_only_started_is_filled_once_its_server_has_stopped(
    database_url, tmp_path, embedded
):
    source_url = await create_database(embedded.database_url)
    await restore(source_url)
    await back_up(source_url, tmp_path / "backup")

    async with wiring.replica(Settings(database_url=database_url, redis_url=embedded.redis_url)):
        with pytest.raises(BackupError, match="A server is running"):
            await restore(database_url, tmp_path / "backup")
    await restore(database_url, tmp_path / "backup")

    assert await contents(database_url) == await contents(source_url)


async def test_a_later_release_migrates_it_whatever_replicas_ran_at_the_backup(
    embedded, database_url, tmp_path, monkeypatch
):
    await restore(database_url)
    async with connect(database_url) as database:
        await Registration(database, []).report()
    await back_up(database_url, tmp_path / "backup")
    later = migrations.scripts() | {"9000_columns.incompatible": next_release.COLUMNS}
    monkeypatch.setattr(migrations, "scripts", lambda: later)

    copy_url = await create_database(embedded.database_url)
    await restore(copy_url, tmp_path / "backup")

    async with connect(copy_url) as copy:
        assert await copy.fetch_value("SELECT max(shard) FROM feed") == 0
        assert not await copy.fetch("SELECT FROM replicas")


async def test_a_projection_whose_tables_have_changed_starts_afresh(database_url, tmp_path):
    def rename_a_column(manifest, _):
        entry(manifest, "games")["columns"][0] = "as_it_once_was"

    notes = await restore(database_url, altered(tmp_path, rename_a_column))

    assert "The projection game_list has changed, and starts afresh from the log." in notes
    async with storage(Settings(database_url=database_url)) as (database, runners):
        await runners["game_list"].catch_up()
        assert await database.fetch_value("SELECT count(*) FROM game_list.games") == 3


def of_a_later_release(manifest, _):
    manifest["migrations"].append("9000_columns")


def without_the_log(manifest, _):
    manifest["tables"].remove(entry(manifest, "commands"))


def without_the_players(manifest, members):
    entry(manifest, "players")["rows"] = 0
    members[entry(manifest, "players")["member"]] = b""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (of_a_later_release, "of a later release .* with migration 9000_columns"),
        (without_the_log, "lacks the table commands"),
        (without_the_players, "Cannot restore: .* violates foreign key"),
    ],
)
async def test_a_restore_that_fails_leaves_nothing(database_url, tmp_path, change, cause):
    with pytest.raises(BackupError, match=cause):
        await restore(database_url, altered(tmp_path, change))
    assert await everything(database_url) == set()
