"""Every parameter is honoured, or refused in one line."""

import asyncio
import ctypes
import socket
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from infra.errors import StartupError, Unavailable
from infra.postgres import database as postgres
from infra.postgres.parameters import FOR_TABLEE, FOR_THE_DRIVER, IGNORED
from infra.postgres.url import Host, parse
from tests.infra.postgres.probes import listening, refusal_of, relay, value_at
from tests.support.commands import attempt, tablee
from tests.support.labyrinth_match import Match
from tests.support.servers import Server
from tests.support.tables import guests

MANUAL = Path(__file__).parents[3] / "docs/providers.md"
PASSED_TO_THE_SERVER = {"options", "application_name"}


class LibpqOption(ctypes.Structure):
    _fields_ = [("texts", ctypes.c_char_p * 6), ("size", ctypes.c_int)]


def test_every_parameter_of_libpq_is_known_and_in_the_manual(hosted):
    library = next((hosted.bin_dir.parent / "lib").glob("libpq.*5*"), "libpq.so.5")
    defaults = ctypes.CDLL(str(library)).PQconndefaults
    defaults.restype = ctypes.POINTER(LibpqOption)
    options, names = defaults(), []
    while name := options[len(names)].texts[0]:
        names.append(name.decode())

    known = FOR_THE_DRIVER | FOR_TABLEE.keys() | IGNORED | PASSED_TO_THE_SERVER
    assert "channel_binding" in names
    assert set(names) <= known
    assert [name for name in known if f"`{name}" not in MANUAL.read_text()] == []


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("", "application_name", "tablee"),
        ("application_name=school", "application_name", "school"),
        ("fallback_application_name=school", "application_name", "school"),
        ("search_path=games", "search_path", "games"),
        ("options=-c%20search_path%3Dgames", "search_path", "games"),
        ("schema=Games&connection_limit=5&pool_timeout=0", "search_path", '"Games"'),
        ("schema=public&pgbouncer=true&supa=base-pooler.x", "search_path", '"$user", public'),
        ("gssencmode=disable&sslcompression=0&client_encoding=utf8", "client_encoding", "UTF8"),
        ("channel_binding=prefer&target_session_attrs=read-write", "in_hot_standby", "off"),
    ],
)
async def test_a_session_is_set_up_as_the_url_says(hosted, query, setting, value):
    assert await value_at(hosted.url_with(query), f"SHOW {setting}") == value


@pytest.mark.parametrize(
    "query",
    [
        "gssencmode=require",
        "gssdelegation=1",
        "sslcertmode=require",
        "sslrootcert=system&sslmode=require",
        "channel_binding=require&sslmode=disable",
        "channel_binding=yes",
        "sslsni=0&sslrootcert=system",
        "sslidentity=client.p12",
        "require_auth=md5,!password",
        "oauth_client_secret=hush",
        "scram_client_key=hush",
        "min_protocol_version=3.2",
        "replication=database",
        "client_encoding=LATIN1",
        "connect_timeout=soon",
        "keepalives_count=9999",
        "hostaddr=127.0.0.1,127.0.0.1",
        "sslmod=require",
    ],
)
async def test_what_cannot_be_honoured_is_named(hosted, query):
    line = await refusal_of(hosted.url_with(query))

    assert "DATABASE_URL" in line
    assert query.partition("=")[0] in line


async def test_a_fault_in_the_url_for_heavy_reads_names_that_setting(hosted):
    with pytest.raises(StartupError, match="In TABLEE_ANALYTICS_DATABASE_URL, gssencmode"):
        async with postgres.connect_apart(hosted.url_with("gssencmode=require"), 1):
            pass


async def test_what_is_ignored_is_logged_once(hosted):
    with capture_logs() as lines:
        for _ in range(2):
            await value_at(hosted.url_with("socket_timeout=5"))

    assert [line["ignored"] for line in lines] == ["socket_timeout"]


@pytest.mark.parametrize(
    ("location", "hosts"),
    [
        ("db/x?port=6432", [("db", 6432, "")]),
        ("a:1,[::1]:2,b/x", [("a", 1, ""), ("::1", 2, ""), ("b", 5432, "")]),
        ("/x?host=a,::1&port=1,2", [("a", 1, ""), ("::1", 2, "")]),
        ("%2Frun%2Fpostgresql:6432/x", [("/run/postgresql", 6432, "")]),
        ("localhost/x?host=/cloudsql/school:eu:db", [("/cloudsql/school:eu:db", 5432, "")]),
        ("db/x?hostaddr=127.0.0.2", [("db", 5432, "127.0.0.2")]),
        ("/x?hostaddr=127.0.0.2", [("127.0.0.2", 5432, "127.0.0.2")]),
        ("/x", [("", 5432, "")]),
    ],
)
def test_hosts_are_read_in_each_of_their_forms(location, hosts):
    assert parse(f"postgres://user:hush@{location}", {}).hosts == [Host(*each) for each in hosts]


async def test_hostaddr_is_where_to_connect_and_the_host_is_what_to_verify(hosted):
    query = "hostaddr=127.0.0.1&sslrootcert={files}/authority.crt&sslmode="

    assert await value_at(hosted.url_with(f"{query}verify-ca", host="db.invalid"))
    line = await refusal_of(hosted.url_with(f"{query}verify-full", host="db.invalid"))
    assert "not valid for 'db.invalid'" in line


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Needs Linux.")
async def test_keepalives_reach_the_socket(hosted):
    query = "keepalives_idle=31&keepalives_interval=7&keepalives_count=4&tcp_user_timeout=9000"
    async with postgres.connect(hosted.url_with(query)) as database, database.connection() as held:
        tcp = held._transport.get_extra_info("socket")
        options = ["TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT", "TCP_USER_TIMEOUT"]

        values = [tcp.getsockopt(socket.IPPROTO_TCP, getattr(socket, each)) for each in options]

        assert values == [31, 7, 4, 9000]
        assert tcp.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


@pytest.mark.parametrize(
    ("query", "kept"), [("", 100), ("pgbouncer=true", 0), ("statement_cache_size=7", 7)]
)
async def test_no_statement_is_kept_behind_a_declared_pooler(hosted, query, kept):
    async with postgres.connect(hosted.url_with(query)) as database:
        assert database.kept_statements == kept


async def test_connect_timeout_lets_a_start_wait_but_not_a_request(hosted, monkeypatch):
    async with relay(hosted, delay=0.7) as port:
        monkeypatch.setattr(postgres, "PATIENCE_SECONDS", 0.5)
        url = hosted.url_with("sslmode=require", port=port)
        assert "no answer in time" in await refusal_of(url)

        async with postgres.connect_apart(f"{url}&connect_timeout=30", 1) as database:
            with pytest.raises(Unavailable):
                await database.fetch_value("SELECT true")
            await database.reach()


async def test_connect_timeout_is_for_each_host(hosted):
    async with listening(lambda reader, _: reader.read()) as silent:
        query = "target_session_attrs=any&connect_timeout=3&pgbouncer=true"
        assert await value_at(hosted.url_with(query, host=f"localhost:{silent},localhost"))


async def test_prefer_standby_makes_do_with_the_primary(hosted):
    def url(wanted):
        hosts = f"localhost:{hosted.port},localhost"
        return hosted.url_with(f"target_session_attrs={wanted}", host=hosts)

    assert await value_at(url("prefer-standby"))
    assert "None of the hosts match" in await refusal_of(url("standby"))


async def test_load_balance_hosts_spreads_the_connections(hosted):
    names = []
    async with relay(hosted, names=names) as port:
        query = "target_session_attrs=any&hostaddr=127.0.0.1,127.0.0.1&sslmode=require"
        url = hosted.url_with(query, host=f"a.invalid:{port},b.invalid", port=port)
        await value_at(url)
        assert set(names) == {"a.invalid"}
        for _ in range(20):
            if "b.invalid" not in names:
                await value_at(f"{url}&load_balance_hosts=random")
    assert "b.invalid" in names


async def test_a_statement_can_be_cancelled_on_a_bound_connection(hosted):
    url = hosted.url_with("channel_binding=require")
    async with postgres.connect(url) as database, database.connection(60) as connection:
        with pytest.raises(TimeoutError):
            await connection.execute("SELECT pg_sleep(600)", timeout=0.05)
        assert await connection.fetchval("SELECT true")


@pytest.mark.lengthy
async def test_every_command_works_through_a_providers_url(hosted, embedded, http, tmp_path):
    url = hosted.url_with(
        "sslmode=verify-full&sslrootcert=system&channel_binding=require&pgbouncer=true"
        "&connect_timeout=15&keepalives=1&keepalives_idle=30&sslkeylogfile={files}/keys"
    )
    settings = {
        "DATABASE_URL": url,
        "TABLEE_ANALYTICS_DATABASE_URL": url,
        "REDIS_URL": embedded.redis_url,
        "SSL_CERT_FILE": hosted.files / "authority.crt",
    }
    with Server(**settings) as server:
        await (await Match.started(*await guests(http, [server], 2))).play()
        doctor, *_ = await asyncio.gather(
            attempt("doctor", **settings),
            tablee("backup", tmp_path / "backup", **settings),
            tablee("export", "--out", tmp_path / "export", **settings),
        )
        assert "Traceback" not in server.log, server.log
    copy = url.replace("/hosted?", "/restored?")
    settings |= {"DATABASE_URL": copy, "TABLEE_ANALYTICS_DATABASE_URL": copy}
    await tablee("restore", tmp_path / "backup", **settings)

    assert "Faults: 0" in await tablee("verify", **settings)
    assert "ok    postgres" in doctor.stdout
    assert "ok    analytics" in doctor.stdout
    assert "CLIENT_TRAFFIC_SECRET" in (hosted.files / "keys").read_text()
