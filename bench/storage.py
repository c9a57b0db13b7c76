"""Temporary places for data, and the Postgres and Redis that the contenders share."""

import asyncio
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
import psutil
from msgspec.structs import replace
from redis import Redis

from bench.failure import Failure
from infra.embedded import servers
from infra.settings import read_settings

# Not /tmp, which is often in memory, where fsync is free.
ON_DISK = os.environ.get("TMPDIR", "/var/tmp")


@dataclass(frozen=True)
class Storage:
    database_url: str
    redis_url: str
    postgres: psutil.Process
    redis: psutil.Process

    @property
    def urls(self) -> dict[str, str]:
        return {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis_url}

    @property
    def database_name(self) -> str:
        return urlsplit(self.database_url).path.removeprefix("/")

    @contextmanager
    def copy(self) -> Iterator["Storage"]:
        """Each server gets a database of its own, or it would run the last one's clocks."""
        name = f"bench_{uuid4().hex}"
        # FILE_COPY ends in a checkpoint, so none is left to fall within a measure.
        create = f"CREATE DATABASE {name} TEMPLATE {self.database_name} STRATEGY FILE_COPY"
        fetch_value(self.url_of("template1"), create)
        try:
            yield Storage(self.url_of(name), self.redis_url, self.postgres, self.redis)
        finally:
            fetch_value(self.url_of("template1"), f"DROP DATABASE {name} (FORCE)")

    def url_of(self, database: str) -> str:
        return urlsplit(self.database_url)._replace(path=f"/{database}").geturl()


@contextmanager
def data_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tablee-bench-", dir=ON_DISK) as folder:
        Path(folder).chmod(0o755)  # under root, Postgres runs as another user
        yield Path(folder)


@contextmanager
def shared_servers(postgres_settings: Mapping[str, str] | None = None) -> Iterator[Storage]:
    """With an empty database. Installs them first if need be."""
    with data_folder() as folder:
        settings = replace(read_settings(), data_dir=folder, database_url="", redis_url="")
        if postgres_settings:  # some take effect only at a start
            with servers(settings, needs_redis=False) as first:
                path = Path(fetch_value(first.database_url, "SHOW config_file"))
                lines = [f"{name} = '{value}'\n" for name, value in postgres_settings.items()]
                path.write_text("".join([path.read_text(), *lines]))
        with servers(settings) as running:
            url = running.database_url
            for setting in ("fsync", "synchronous_commit"):
                if fetch_value(url, f"SHOW {setting}") != "on":
                    raise Failure(f"Postgres runs without {setting}.")
            postgres = fetch_value(
                url, "SELECT split_part(pg_read_file('postmaster.pid'), '\n', 1)"
            )
            with Redis.from_url(running.redis_url) as client:
                redis = client.info("server")["process_id"]
            yield Storage(
                url, running.redis_url, psutil.Process(int(postgres)), psutil.Process(redis)
            )


def fetch_value(url: str, statement: str) -> Any:
    async def fetch() -> Any:
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    return asyncio.run(fetch())
