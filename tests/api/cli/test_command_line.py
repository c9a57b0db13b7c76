import signal
import socket
import subprocess

import psutil
import pytest
from websockets import ConnectionClosed

from infra.settings import read_settings
from tests.support.clients import PATIENCE, Client, eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import TABLEE, Server, enterable_folder, environment_with

PASSWORD = "sesame"


@pytest.fixture(scope="module")
def data_dir():
    with enterable_folder() as folder:
        yield folder


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def complaint(*arguments, **settings):
    """The one line with which `tablee` fails."""
    ended = subprocess.run(
        [TABLEE, *map(str, arguments)],
        env=environment_with(**settings),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert ended.returncode > 0
    assert ended.stdout == ""
    assert len(ended.stderr.splitlines()) == 1, ended.stderr
    assert PASSWORD not in ended.stderr
    return ended.stderr


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return {child for child in children if "spawn_main" in " ".join(command_of(child))}


def command_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def embedded_servers_in(folder):
    return {
        process.info["name"]
        for process in psutil.process_iter(["name", "cwd"])
        if (process.info["cwd"] or "").startswith(str(folder))
    }


def test_it_prints_the_address_to_open(server):
    assert server.announcement == f"Tablée is ready at http://127.0.0.1:{server.port}/\n"


@pytest.mark.parametrize(
    ("stop", "workers"), [(signal.SIGINT, "1"), (signal.SIGTERM, "1"), (signal.SIGINT, "2")]
)
@pytest.mark.lengthy
async def test_a_stop_signal_ends_everything_cleanly(data_dir, http, stop, workers):
    with Server("--workers", workers, TABLEE_DATA_DIR=data_dir) as server:
        ann = await Client(http, server).sign_in()
        match = await Match.seated(ann)
        assert embedded_servers_in(data_dir) >= {"postgres", "redis-server"}

        async with ann.watch(match.id, BRIEF_UPDATE) as watcher:
            await watcher.next()
            status = server.stop(stop)
            with pytest.raises(ConnectionClosed) as closed:
                await watcher.next()

        assert (status, closed.value.rcvd.code) == (0, 1012)
        assert embedded_servers_in(data_dir) == set()
        assert server.log == ""


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.lengthy
async def test_it_starts_again_after_kill_9_with_its_games(data_dir, http, workers):
    with Server("--workers", workers, TABLEE_DATA_DIR=data_dir) as server:
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        match = await Match.started(ann, bob)
        await match.play(3)
        before = await ann.game(match.id)
        orphans = workers_of(server)

        async def orphans_have_ended():
            return not any(map(is_running, orphans))

        server.kill()
        await eventually(orphans_have_ended)
        server.start()

        assert await ann.game(match.id) == before
        assert len(await match.play(1)) == 1


@pytest.mark.lengthy
async def test_a_killed_worker_is_replaced(shared_urls, http):
    with Server("--workers", "2", **shared_urls) as server:
        killed = workers_of(server)
        assert len(killed) == 2

        for worker in killed:
            worker.kill()

        async def are_replaced():
            return len(workers_of(server) - killed) == 2

        await eventually(are_replaced)
        assert (await http.get(f"{server.address}readyz")).status_code == 200


def test_a_port_in_use_is_named(server, shared_urls):
    line = complaint("serve", "--port", server.port, **shared_urls)

    assert f"port {server.port}: address already in use" in line


@pytest.mark.parametrize("workers", [1, 2])
def test_an_unreachable_database_is_named(shared_urls, closed_port, workers):
    url = f"postgresql://tablee:{PASSWORD}@127.0.0.1:{closed_port}/tablee"

    line = complaint(
        "serve", "--port", 0, "--workers", workers, **shared_urls | {"DATABASE_URL": url}
    )

    assert "Cannot reach Postgres at DATABASE_URL" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://tablee:{password}@{address}"),
        ("DATABASE_URL", "postgresql://tablee:{password}/x@{address}"),
        ("DATABASE_URL", "postgresql://tablee:[{password}]@{address}"),
        ("DATABASE_URL", "postgresql://127.0.0.1:{password}"),
        ("DATABASE_URL", "postgresql://tablee:{password}@{address}/tablee?sslmode=odd"),
        ("REDIS_URL", "{address}"),
        ("REDIS_URL", "redis://:{password}#x@{address}"),
        ("TABLEE_TOKEN_SECONDS", "0"),
        ("TABLEE_STALL_SECONDS", "soon"),
        ("TABLEE_LOG_LEVEL", "loud"),
    ],
)
def test_a_wrong_setting_is_named(shared_urls, closed_port, name, value):
    wrong = {name: value.format(password=PASSWORD, address=f"127.0.0.1:{closed_port}")}

    assert name in complaint("serve", "--port", 0, **shared_urls | wrong)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://"),
        (
            "DATABASE_URL",
            "postgresql://tablee:a:b%2F!$,@[::1]:5432,localhost/tablee?sslmode=require",
        ),
        ("DATABASE_URL", "postgresql://tablee@/tablee?host=/run/postgresql"),
        ("REDIS_URL", "rediss://:secret@localhost:6380/1"),
        ("REDIS_URL", "unix:///run/redis.sock?db=1"),
    ],
)
def test_a_url_may_take_any_usual_form(name, url):
    assert getattr(read_settings({name: url}), name.lower()) == url


def test_a_data_folder_that_is_a_file_is_named(data_dir):
    (file := data_dir / "file").touch()

    assert str(file) in complaint("serve", "--port", 0, TABLEE_DATA_DIR=file)


@pytest.mark.parametrize(
    "flag", ["--port=65536", "--port=http", "--workers=0", "--host=a..b", "--colour=red"]
)
def test_a_wrong_flag_is_named(shared_urls, flag):
    assert flag.partition("=")[0] in complaint("serve", flag, **shared_urls)
