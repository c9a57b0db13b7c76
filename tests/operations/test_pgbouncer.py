"""Everything works behind PgBouncer in transaction mode, with the settings that the docs give."""

import asyncio
import os
import pwd
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from infra.embedded import Postgres
from infra.embedded.folders import make_private
from tests.support import mayage_match
from tests.support.accounts import rated_game
from tests.support.clients import eventually
from tests.support.commands import tablee
from tests.support.labyrinth_match import Match
from tests.support.servers import Server, create_database, enterable_folder
from tests.support.tables import events_until, guests, start_table

ROOT = Path(__file__).parents[2]
PROGRAM = shutil.which("pgbouncer", path=ROOT / ".tools/bin") or shutil.which("pgbouncer")

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Needs pgbouncer: run .ci/install-tools.")


@contextmanager
def pooled(postgres):
    """Gives the folder of its socket."""
    (documented,) = re.findall(
        r"```ini\n(.*?)```", (ROOT / "docs/backups.md").read_text(), re.DOTALL
    )
    assert "pool_mode = transaction" in documented
    with enterable_folder() as folder:
        make_private(folder / "run", postgres.account)
        # Few connections, taken in turn, so that no client keeps meeting the same one.
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={postgres.socket.parent} user=tablee pool_size=4\n{documented}"
            f"unix_socket_dir = {folder}/run\nauth_type = any\nserver_round_robin = 1\n"
        )
        # It refuses root too, but drops it by itself, after it has been loaded from our folder.
        with (folder / "log").open("w") as log, _start(folder, postgres.account, log) as process:
            try:
                yield folder
            finally:
                process.kill()


def _start(folder, account, log):
    user = ["--user", pwd.getpwuid(account.uid).pw_name] if os.geteuid() == 0 else []
    return subprocess.Popen([PROGRAM, *user, folder / "pgbouncer.ini"], stderr=log)


@pytest.mark.lengthy
async def test_games_and_the_operators_commands_work_through_it(http, embedded, tmp_path):
    with pooled(Postgres(embedded)) as folder:
        await eventually(lambda: asyncio.to_thread((folder / "run/.s.PGSQL.6432").exists))

        async def pooled_database():
            name = urlsplit(await create_database(embedded.database_url)).path
            url = f"postgresql://tablee@{name}?host={folder}/run&port=6432"
            return {"DATABASE_URL": url, "REDIS_URL": embedded.redis_url}

        urls = await pooled_database()
        with Server(**urls) as one, Server(**urls) as other:
            ann, bob = await guests(http, [one, other], 2)
            labyrinth = await Match.started(ann, bob)
            mayage = await mayage_match.Match.started(ann, bob)
            timed = await start_table(ann, bob, turnSeconds=1)
            await asyncio.gather(labyrinth.play(), mayage.play_to_the_end(), rated_game(ann, bob))
            await events_until(ann, timed, "TurnTimedOut")

            for match in (labyrinth, mayage):
                assert await bob.game(match.id, "{ status }") == {"status": "FINISHED"}
            await tablee("rebuild", **urls)
            await tablee("doctor", **urls)
            await tablee("backup", tmp_path / "backup", **urls)
            assert "Traceback" not in one.log + other.log, one.log + other.log

        copy = await pooled_database()
        await tablee("restore", tmp_path / "backup", **copy)
        assert "Faults: 0" in await tablee("verify", **copy)
