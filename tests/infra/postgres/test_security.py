"""What a URL demands of the server holds, or there is no connection."""

import pwd
import re
import struct

import pytest

from tests.infra.postgres.conftest import ACCENTED, PASSWORD
from tests.infra.postgres.probes import accept_tls, listening, refusal_of, relay, value_at

NEON = "sslmode=require&channel_binding=require"
TRUSTING = "sslmode=verify-full&sslrootcert={files}/authority.crt"
TLS_VERSION = "SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture
def system_roots(hosted, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.files / "authority.crt"))


@pytest.mark.parametrize(
    "query",
    [
        NEON,
        f"{NEON}&sslnegotiation=direct&require_auth=scram-sha-256",
        "channel_binding=require",
        "require_auth=!password,!md5,!none",
        TRUSTING,
        "sslmode=verify-full&sslrootcert=system",
        "sslrootcert=system&sslnegotiation=direct&channel_binding=require",
        "sslaccept=strict",
        "sslmode=no-verify",
        "ssl=true",
    ],
)
async def test_a_demand_that_the_server_meets_connects_over_tls(hosted, system_roots, query):
    assert await value_at(hosted.url_with(query), TLS_VERSION) == "TLSv1.3"


@pytest.mark.parametrize(
    ("query", "login", "cause"),
    [
        ("sslrootcert=system", {}, "certificate verify failed"),
        ("sslaccept=strict", {}, "certificate verify failed"),
        ("sslmode=verify-ca&sslrootcert={files}/stranger.crt", {}, "certificate verify failed"),
        (TRUSTING, {"host": "127.0.0.1"}, "IP address mismatch"),
        (TRUSTING + "&sslcrl={files}/revoked/list.crl", {}, "certificate revoked"),
        (TRUSTING + "&sslcrldir={files}/revoked", {}, "certificate revoked"),
        (NEON, {"password": "wrong"}, "password authentication failed"),
        (NEON, {"password": ""}, "must be in the URL or in PGPASSWORD"),
        (NEON, {"user": "trusted"}, "channel_binding=require is not met.*sslmode=verify-full"),
        (NEON, {"user": "cleartext"}, "channel_binding=require is not met"),
        ("require_auth=scram-sha-256", {"user": "trusted"}, "the server's method is none"),
        ("require_auth=!password", {"user": "cleartext"}, "the server's method is password"),
        ("require_auth=md5&sslmode=disable", {}, "the server's method is scram-sha-256"),
    ],
)
async def test_a_demand_that_it_does_not_meet_is_named(hosted, query, login, cause):
    assert re.search(cause, await refusal_of(hosted.url_with(query, **login)))


async def test_the_systems_roots_go_with_every_other_option(hosted, system_roots):
    def url(query="", **login):
        return hosted.url_with(f"sslrootcert=system{query}", **login)

    assert "IP address mismatch" in await refusal_of(url(host="127.0.0.1"))
    assert "certificate revoked" in await refusal_of(url("&sslcrl={files}/revoked/list.crl"))
    assert await value_at(url("&ssl_max_protocol_version=TLSv1.2"), TLS_VERSION) == "TLSv1.2"
    assert "requires a valid client certificate" in await refusal_of(url(user="certified"))
    client = "&sslcert={files}/client.crt&sslkey={files}/client.key"
    assert await value_at(url(client, user="certified", password=""))


async def test_channel_binding_notices_a_relay_that_tls_alone_lets_by(hosted):
    async with relay(hosted, "stranger.crt") as port:
        assert await value_at(hosted.url_with("sslmode=require", port=port))
        assert "channel binding check failed" in await refusal_of(hosted.url_with(NEON, port=port))


async def test_channel_binding_prepares_a_password_as_postgres_does(hosted):
    assert await value_at(hosted.url_with(NEON, user="normalized", password=ACCENTED["normalized"]))


async def test_channel_binding_says_that_it_takes_no_control_character_in_a_password(hosted):
    url = hosted.url_with(NEON, user="raw", password=ACCENTED["raw"])
    assert "control characters forbidden" in await refusal_of(url)


def request(code, data=b""):
    return struct.pack("!cII", b"R", 8 + len(data), code) + data


READY = b"Z\0\0\0\5I"
OFFER = request(10, b"SCRAM-SHA-256-PLUS\0SCRAM-SHA-256\0\0")
CHALLENGE = b"r=%sours,s=c2FsdCBhbmQgcGVwcGVy,i=4096"


@pytest.mark.parametrize(
    ("query", "replies", "cause"),
    [
        (NEON, [request(3)], "does not offer SCRAM-SHA-256-PLUS"),
        (NEON, [request(10, b"SCRAM-SHA-256\0\0")], "does not offer SCRAM-SHA-256-PLUS"),
        (NEON, [READY], "skipped authentication"),
        (NEON, [OFFER, request(3)], "cut authentication short"),
        (NEON, [OFFER, CHALLENGE, request(0) + READY], "cut authentication short"),
        (
            NEON,
            [OFFER, CHALLENGE, request(12, b"v=AAAA") + request(0) + READY],
            "signature doesn't match",
        ),
        (NEON, [OFFER, CHALLENGE + b"00000000"], "must not be > 10000000"),
        ("require_auth=scram-sha-256", [OFFER, CHALLENGE, request(0) + READY], "cut auth"),
        ("require_auth=scram-sha-256&sslmode=prefer", [request(3)], "method is password"),
    ],
)
async def test_a_server_that_proves_nothing_is_refused_and_gets_no_password(
    hosted, query, replies, cause
):
    heard = []

    async def serve(reader, writer):
        if "prefer" in query:
            await reader.read(1024)
            writer.write(b"N")
        else:
            await accept_tls(reader, writer, hosted.files / "stranger.crt")
        for reply in [*replies, b""]:
            heard.append(await reader.read(1024))
            is_challenge = reply.startswith(CHALLENGE)
            writer.write(
                request(11, reply % heard[-1].split(b",r=")[-1]) if is_challenge else reply
            )

    async with listening(serve) as port:
        assert cause in await refusal_of(hosted.url_with(f"sslmode=require&{query}", port=port))
    assert PASSWORD.encode() not in b"".join(heard)


async def test_a_demand_in_the_environment_or_a_service_file_holds_too(
    hosted, embedded, monkeypatch, tmp_path
):
    (tmp_path / "services").write_text("[school]\nrequire_auth=scram-sha-256")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    assert "is not met" in await refusal_of(hosted.url_with("service=school", user="trusted"))
    assert "service must name" in await refusal_of(hosted.url_with("service=misspelt"))

    monkeypatch.setenv("PGCHANNELBINDING", "require")
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    assert await value_at(hosted.url_with(password=""))
    assert "is not met" in await refusal_of(hosted.url_with(user="trusted"))
    assert await value_at(embedded.database_url)


async def test_the_name_is_sent_unless_sslsni_is_0(hosted):
    names = []
    async with relay(hosted, names=names) as port:
        await value_at(hosted.url_with("sslmode=require&hostaddr=127.0.0.1", port=port))
        assert set(names) == {"localhost"}
        names.clear()
        await value_at(hosted.url_with("sslmode=require&sslsni=0", port=port))
        assert set(names) == {None}


async def test_requirepeer_checks_who_runs_the_server(hosted):
    url = f"postgresql://owner@/hosted?host={hosted.socket.parent}&port={hosted.port}&requirepeer="

    assert await value_at(url + pwd.getpwuid(hosted.account.uid).pw_name)
    assert "requirepeer=root is not met" in await refusal_of(url + "root")
