"""A server inside the test's process, for a test that looks at its tasks or changes its clock."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import uvicorn

from api.server import listener
from api.server.process import configure
from infra.settings import read_settings
from services import wiring


@asynccontextmanager
async def serving_in_this_process(environment):
    settings = read_settings(environment)
    with listener.bind("127.0.0.1", 0) as socket:
        async with wiring.replica(settings) as services:
            server = uvicorn.Server(configure(services, settings))
            serving = asyncio.create_task(server.serve([socket]))
            place = f"127.0.0.1:{socket.getsockname()[1]}/graphql"
            try:
                yield SimpleNamespace(url=f"http://{place}", ws_url=f"ws://{place}")
            finally:
                server.should_exit = True
                await serving
