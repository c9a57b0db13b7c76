"""Ways to try a URL, and servers that misbehave."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress

import pytest

from infra.errors import StartupError
from infra.postgres.database import connect

SSL_REQUEST_BYTES = 8


async def value_at(url, statement="SELECT true"):
    async with connect(url) as database:
        return await database.fetch_value(statement)


async def refusal_of(url):
    with pytest.raises(StartupError) as raised:
        await value_at(url)
    line = str(raised.value)
    assert "\n" not in line
    assert "hush" not in line
    return line


@asynccontextmanager
async def listening(serve):
    """Gives the port of a server on loopback."""

    async def serve_and_close(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            await serve(reader, writer)
        writer.close()

    async with await asyncio.start_server(serve_and_close, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


async def accept_tls(reader, writer, certificate, names=None):
    """As Postgres does. Notes in `names` which name the client asks for."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    if names is not None:
        context.sni_callback = lambda _socket, name, _context: names.append(name)
    await reader.readexactly(SSL_REQUEST_BYTES)
    writer.write(b"S")
    await writer.start_tls(context)


def relay(hosted, certificate="server.crt", names=None, delay=0):
    """Ends the client's TLS with that certificate, and passes all on in a session of its own."""

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        await asyncio.sleep(delay)
        await accept_tls(reader, writer, hosted.files / certificate, names)
        context = ssl.create_default_context(cafile=hosted.files / "authority.crt")
        context.set_alpn_protocols(["postgresql"])
        onward = await asyncio.open_connection(
            "127.0.0.1", hosted.port, ssl=context, server_hostname="localhost"
        )
        await asyncio.gather(carry(reader, onward[1]), carry(onward[0], writer))

    return listening(serve)
