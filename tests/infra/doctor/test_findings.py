"""Each finding, from a database that really is in that state."""

import shutil
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from infra.doctor import machine, postgres, skew
from infra.doctor.checks import examine_postgres
from infra.postgres.database import connect

GAME = "00000000-0000-4000-8000-000000000001"
OLD_COMMAND = f"""
    INSERT INTO commands (game_id, previous_version, version, at, actor, events, due_at)
    VALUES ('{GAME}', 0, 1, now() - interval '5 min', '{{}}', '[{{}}]', now() - interval '4 min');
"""
RUNG = f"{OLD_COMMAND} INSERT INTO timers VALUES ('{GAME}', now());"


async def said_of(subject, url):
    (finding,) = (each for each in await examine_postgres(url) if each.subject == subject)
    return f"{finding.verdict} {finding.text}"


# The subject, what brings the finding about, and how it begins. Each adds to those before it.
STATES = [
    ("replicas", "INSERT INTO replicas VALUES (gen_random_uuid(), '9.0', '{}')", "ok Running: 1"),
    ("replicas", "INSERT INTO replicas VALUES (gen_random_uuid(), '9.1', '{}')", "warn Running"),
    ("projections", "INSERT INTO checkpoints VALUES ('ratings')", "ok None has failed"),
    ("clocks", RUNG, f"FAIL Games overdue by more than a minute: 1, such as {GAME}"),
    ("clocks", "INSERT INTO outages VALUES (now(), now() - interval '4 min')", "ok No game"),
    ("projections", f"INSERT INTO feed VALUES (1, '{GAME}', 0)", "FAIL Over a minute behind"),
    ("projections", "UPDATE checkpoints SET failure = 'X'", "FAIL ratings has stopped on X"),
    ("replicas", "UPDATE replicas SET seen_at = now() - interval '1 min'", "warn None is running"),
    ("schema", "DELETE FROM migrations WHERE name ~ '^0011'", "warn Not applied yet: 0011"),
    ("schema", "INSERT INTO migrations VALUES ('9000_more')", "warn A later release"),
    ("schema", "INSERT INTO migrations VALUES ('9001.incompatible')", "FAIL A later release"),
    ("schema", "DROP TABLE migrations", "FAIL Tablée needs a name that is taken"),
    (
        "schema",
        "DROP SCHEMA public, analytics CASCADE; CREATE SCHEMA public",
        "warn The database is not set up",
    ),
    ("durability", "ALTER DATABASE {name} SET synchronous_commit = off", "FAIL A crash can lose"),
    (
        "writes",
        "ALTER DATABASE {name} SET default_transaction_read_only = on",
        "FAIL The database is read-only",
    ),
]


async def test_each_state_of_the_database_gets_its_finding(database, database_url):
    name = urlsplit(database_url).path[1:]
    for subject, cause, expected in STATES:
        async with database.connection() as connection:
            await connection.execute(cause.replace("{name}", name))
        assert (await said_of(subject, database_url)).startswith(expected), cause


async def test_a_user_without_rights_is_told_so(database, database_url):
    name = urlsplit(database_url).path[1:]
    await database.fetch(f"CREATE ROLE {name} LOGIN")

    findings = await examine_postgres(database_url.replace("tablee@", f"{name}@"))

    failed = {each.subject for each in findings if each.verdict == "FAIL"} - {"connections"}
    assert failed == {"writes", "schema"}


async def test_too_few_connections_and_a_wrong_clock_are_failures(database_url, monkeypatch):
    monkeypatch.setattr(postgres, "CONNECTIONS_PER_PROCESS", 10_000)
    monkeypatch.setattr(skew, "time", SimpleNamespace(time=lambda: time.time() + 3600))
    assert "raise max_connections" in await said_of("connections", database_url)
    assert (await said_of("time", database_url)).startswith("FAIL This machine and Postgres are")


async def test_a_forgotten_replication_slot_is_a_warning(database_url):
    name = urlsplit(database_url).path[1:]
    async with connect(database_url) as database:
        await database.fetch("SELECT pg_create_physical_replication_slot($1, true)", name)
        try:
            assert f"warn The replication slot {name}" in await said_of("upkeep", database_url)
        finally:
            await database.fetch("SELECT pg_drop_replication_slot($1)", name)


@pytest.mark.parametrize(("megabytes", "verdict"), [(100, "FAIL"), (1000, "warn"), (5000, "ok")])
def test_the_room_on_the_disk_is_graded(tmp_path, monkeypatch, megabytes, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes << 20))
    assert machine.check_disk(tmp_path / "data").verdict == verdict
