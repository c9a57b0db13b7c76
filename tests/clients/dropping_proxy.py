"""A network path that drops its connections when told to."""

import asyncio
from contextlib import asynccontextmanager, suppress


class DroppingProxy:
    def __init__(self, server):
        self._port = server.port
        self._writers = []
        self._forgotten = set()
        self.to_refuse = 0
        self._is_up = asyncio.Event()
        self._is_up.set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/graphql"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self._drop()
        await self._listener.wait_closed()

    @asynccontextmanager
    async def outage(self):
        """New connections wait until it is over."""
        assert self._writers, "Nobody is connected."
        self._is_up.clear()
        self._drop()
        yield
        self._is_up.set()

    def refuse(self, count):
        """Drops its connections, and that many of the next."""
        self.to_refuse = count
        self._drop()

    def forget(self):
        """As a router that restarts: a client learns of it only when it next sends something."""
        self._forgotten.update(self._writers)

    def _drop(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _connect(self, from_client, to_client):
        if self.to_refuse:
            self.to_refuse -= 1
            await from_client.read(1)
            to_client.transport.abort()
            return
        self._writers.append(to_client)
        await self._is_up.wait()
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers.append(to_server)
        await asyncio.gather(
            self._send(from_client, to_server, to_client), self._answer(from_server, to_client)
        )

    async def _send(self, from_client, to_server, to_client):
        with suppress(ConnectionError):
            while data := await from_client.read(65536):
                if to_client in self._forgotten:
                    to_client.transport.abort()
                    break
                to_server.write(data)
        to_server.close()

    async def _answer(self, from_server, to_client):
        with suppress(ConnectionError):
            while data := await from_server.read(65536):
                if to_client not in self._forgotten:
                    to_client.write(data)
        if to_client not in self._forgotten:
            to_client.close()
