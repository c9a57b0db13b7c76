"""`verify` and backups, on a database that holds rosters."""

import asyncio
import re
import subprocess
from pathlib import Path

import asyncpg
import pytest

from infra.postgres.database import connect
from services.streams import verification
from services.streams.verification import StreamVerification
from tests.infra.backup.probes import back_up, restore
from tests.support.commands import attempt
from tests.support.logs import Script, new_id
from tests.support.roster.rules import SignUp
from tests.support.roster.running import (
    TABLEE_WITH_ROSTERS,
    accepted,
    logged,
    opened,
    roster_replica,
    until_closed,
)
from tests.support.roster.service import RosterAuditor
from tests.support.servers import create_database, environment_with

ROOT = Path(__file__).parents[3]
ANN, BOB = new_id(), new_id()
UNGUARD = "ALTER TABLE stream_commands DISABLE TRIGGER append_only"
SECOND = "WHERE stream_id = $1 AND version = 2"


def signing_up(player):
    return f"""events = '[{{"type": "SignedUp", "player": "{player}"}}]'"""


FORGERIES = {
    f"UPDATE stream_commands SET {signing_up(BOB)}": "the rules give this SignedUp another player",
    """UPDATE stream_commands SET events = '[{"type": "Closed"}]'""": "its time was not up",
    """UPDATE stream_commands SET events = '[{"type": "Lost"}]'""": "the command cannot be read",
    "DELETE FROM stream_commands": "a gap",
}


async def test_verify_finds_each_forgery_in_its_roster(one, database, monkeypatch):
    monkeypatch.setattr(verification, "STREAMS_AT_ONCE", 2)
    await opened(one, ANN, BOB)
    forged = {await opened(one, ANN, BOB): forgery for forgery in FORGERIES}
    with pytest.raises(asyncpg.RestrictViolationError, match="append-only"):
        await database.fetch("DELETE FROM stream_commands")
    await database.fetch(UNGUARD)
    for roster_id, forgery in forged.items():
        await database.fetch(f"{forgery} {SECOND}", roster_id)

    verifying = StreamVerification(database, [RosterAuditor(database)])
    faults = [fault async for fault in verifying.faults()]

    assert verifying.checked == {"roster": 5}
    for fault, roster_id in zip(faults, sorted(forged), strict=True):
        assert fault.startswith(f"Roster {roster_id}, version 2: {FORGERIES[forged[roster_id]]}")


async def test_the_command_counts_rosters_or_says_that_it_cannot_check_them(
    one, database, own_urls
):
    await Script().store(database)
    await opened(one, ANN)

    knowing = await asyncio.to_thread(
        subprocess.run,
        [*TABLEE_WITH_ROSTERS, "verify"],
        env=environment_with(**own_urls),
        capture_output=True,
        text=True,
    )
    unknowing = await attempt("verify", **own_urls)

    assert knowing.returncode == 0, knowing.stdout + knowing.stderr
    assert "Checked 1 games, 1 rosters, 4 events" in knowing.stdout
    assert unknowing.returncode == 1
    assert "cannot check streams of type roster: 1 in the log" in unknowing.stdout


async def test_a_restored_roster_keeps_its_command_ids_and_its_timer(
    own_urls, embedded, tmp_path, short_leases
):
    async with roster_replica(own_urls, serves=False) as rosters:
        roster_id = await opened(rosters, ANN, seconds=0.3)
    manifest = await back_up(own_urls["DATABASE_URL"], tmp_path / "backup")
    copy_url = await create_database(embedded.database_url)

    assert await restore(copy_url, tmp_path / "backup") == []

    assert str(manifest).startswith("2 commands")
    copy_urls = own_urls | {"DATABASE_URL": copy_url}
    async with roster_replica(copy_urls) as rosters, connect(copy_url) as copy:
        assert (await accepted(rosters.send(roster_id, ANN, SignUp(), "sign-up"))).is_repeat
        await until_closed(copy, roster_id)
        assert await logged(copy, roster_id) == ["Opened", "SignedUp", "Closed"]


def test_the_manuals_example_is_the_code_that_these_tests_run():
    source = "".join(file.read_text() for file in (ROOT / "tests/support/roster").glob("*.py"))
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/aggregates.md").read_text(), re.DOTALL
    )

    assert blocks
    assert [block for block in blocks if block not in source] == []
