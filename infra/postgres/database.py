"""A pool of Postgres connections on which nothing waits for long."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg
import structlog

from infra.errors import StartupError, Unavailable
from infra.postgres.failover import open_connection
from infra.postgres.parameters import IGNORED, BadParameter
from infra.postgres.url import DatabaseUrl, parse

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
else:  # only the type stubs are generic
    Connection = asyncpg.pool.PoolConnectionProxy
    Pool = asyncpg.Pool
Row: TypeAlias = asyncpg.Record

log = structlog.get_logger()

POOL_SIZE = 10
HEAVY_READS_POOL_SIZE = 3
PATIENCE_SECONDS = 3.0
OLDEST_POSTGRES = 15
KEPT_STATEMENTS = 100

# Failures that say nothing about the statement, which may well work later.
_OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,  # a disk that fails
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.LockNotAvailableError,
)
_DRIVER_ERRORS = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_CONNECTION_ERRORS = (*_DRIVER_ERRORS, ValueError, OverflowError)
_QUOTED_ARGUMENT = re.compile(r"(?<=query argument).*", re.DOTALL)


class Database:
    """Raises `Unavailable` for any outage. Uses no session state, so a pooler may stand between."""

    def __init__(self, pool: Pool, kept_statements: int) -> None:
        self._pool = pool
        self.kept_statements = kept_statements

    async def reach(self) -> None:
        """Waits as long as the URL's `connect_timeout` allows, which no player's request may."""
        await self._pool.release(await self._pool.acquire())

    async def fetch(self, statement: str, *arguments: Any) -> list[Row]:
        async with self.connection() as connection:
            return await connection.fetch(statement, *arguments)

    async def fetch_value(self, statement: str, *arguments: Any) -> Any:
        async with self.connection() as connection:
            return await connection.fetchval(statement, *arguments)

    @asynccontextmanager
    async def transaction(self, seconds: float = PATIENCE_SECONDS) -> AsyncIterator[Connection]:
        async with self.connection(seconds) as connection, connection.transaction():
            # A frozen replica must not keep its locks from the others.
            await connection.execute(
                f"SET LOCAL idle_in_transaction_session_timeout = {int(PATIENCE_SECONDS * 1000)}"
            )
            yield connection

    @asynccontextmanager
    async def connection(self, seconds: float = PATIENCE_SECONDS) -> AsyncIterator[Connection]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):  # the pool's own timeout takes a task
                connection = await self._pool.acquire()
        except _CONNECTION_ERRORS as error:
            raise Unavailable(_describe(error)) from error
        # Cancelling a statement asks the server, which is no use when it is the server that hangs.
        deadline = asyncio.get_running_loop().call_later(seconds, _cut, connection)
        cancellations = _cancellations()
        try:
            try:
                yield connection
            except _DRIVER_ERRORS as error:
                _forget_values(error)
                if _cancellations() > cancellations:  # a failed rollback has taken its place
                    raise asyncio.CancelledError from error
                if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
                    # The server has been demoted, and only a new connection finds the new primary.
                    await self._pool.expire_connections()
                if isinstance(error, _OUTAGES) or _is_lost(connection):
                    raise Unavailable(_describe(error)) from error
                raise
            except AttributeError as error:
                # asyncpg trips over itself if the connection is cut while it prepares a statement.
                if _is_lost(connection):
                    raise Unavailable("the connection was lost") from error
                raise
            finally:
                await self._release(connection)
        finally:
            deadline.cancel()

    async def _release(self, connection: Connection) -> None:
        try:
            await self._pool.release(connection, timeout=PATIENCE_SECONDS)
        except _DRIVER_ERRORS:
            # The pool has dropped the connection. What was done on it stands.
            return


@asynccontextmanager
async def connect_apart(url: str, size: int, kept_statements: int = 0) -> AsyncIterator[Database]:
    """A small pool, which connects when first used and never waits for the main one."""
    # DATABASE_URL has been through `connect` already, so only the other URL can be at fault.
    pool = await _create_pool(_read(url, "TABLEE_ANALYTICS_DATABASE_URL"), size, kept_statements)
    try:
        yield Database(pool, kept_statements)
    finally:
        pool.terminate()


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Database]:
    target = _read(url, "DATABASE_URL")
    with _reaching("DATABASE_URL"):
        kept_statements = await _statements_to_keep(target)
    pool = await _create_pool(target, POOL_SIZE, kept_statements)
    try:
        database = Database(pool, kept_statements)
        await require_reachable(database, "DATABASE_URL")
        yield database
    finally:
        pool.terminate()


async def require_reachable(database: Database, setting: str) -> None:
    with _reaching(setting):
        await database.reach()
        await database.fetch_value("SELECT true")


@contextmanager
def _reaching(setting: str) -> Iterator[None]:
    try:
        yield
    except (*_CONNECTION_ERRORS, Unavailable) as error:
        raise StartupError(f"Cannot reach Postgres at {setting}: {_describe(error)}") from error


def _read(url: str, setting: str) -> DatabaseUrl:
    try:
        target = parse(url)
    except BadParameter as error:
        raise StartupError(f"In {setting}, {error}") from None
    for name in sorted(IGNORED & target.parameters.keys()):
        _say_is_ignored(name)
    return target


@cache  # once, however many pools there are
def _say_is_ignored(parameter: str) -> None:
    log.warning("A database URL tunes Prisma's pool; Tablée keeps its own", ignored=parameter)


async def _statements_to_keep(url: DatabaseUrl) -> int:
    """Behind a pooler, a statement's name may be unknown or, worse, be another process's."""
    if url.is_pooled:
        return 0
    connection = await _open(url, statement_cache_size=0)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            backend: int = await connection.fetchval("SELECT pg_backend_pid()")
        # A pooler greets its clients with a process id of its own making.
        if backend != connection.get_server_pid():
            return 0
        return int(url.parameters.get("statement_cache_size", KEPT_STATEMENTS))
    finally:
        connection.terminate()


async def _open(url: DatabaseUrl, *_: None, **options: Any) -> "asyncpg.Connection[Row]":
    """A pool also passes the URL that it was given, which is none."""
    return await open_connection(url, timeout=url.connect_seconds(PATIENCE_SECONDS), **options)


async def _create_pool(url: DatabaseUrl, size: int, kept_statements: int) -> Pool:
    return await asyncpg.create_pool(
        min_size=0,  # or the pool logs a stack trace for each try at refilling in an outage
        max_size=size,
        statement_cache_size=kept_statements,
        connect=partial(_open, url),
        init=_prepare,
        reset=_nothing_to_reset,
    )


async def _prepare(connection: "asyncpg.Connection[Row]") -> None:
    version = connection.get_server_version().major
    if version < OLDEST_POSTGRES:
        raise StartupError(
            f"DATABASE_URL names Postgres {version}. Use {OLDEST_POSTGRES} or later."
        )
    await connection.set_type_codec("uuid", schema="pg_catalog", encoder=str, decoder=str)
    await connection.set_type_codec(
        "jsonb",
        schema="pg_catalog",
        format="binary",
        # The binary form of jsonb is a version byte and then the JSON text.
        encoder=lambda document: b"\x01" + document,
        decoder=lambda data: data[1:],
    )


async def _nothing_to_reset(_connection: "asyncpg.Connection[Row]") -> None:
    """Saves the round trip in which the pool would clear session state."""


def _cancellations() -> int:
    task = asyncio.current_task()
    return task.cancelling() if task else 0


def _is_lost(connection: Connection) -> bool:
    try:
        return connection.is_closed()
    except asyncpg.InterfaceError:  # the pool takes a lost connection back by itself
        return True


def _cut(connection: Connection) -> None:
    if not _is_lost(connection):
        connection.terminate()


def _forget_values(error: Exception) -> None:
    """Postgres quotes the row that it refuses, and the driver an argument. Errors are logged."""
    if isinstance(error, asyncpg.PostgresError):
        error.detail = None
        error.args = (_QUOTED_ARGUMENT.sub("", str(error.args[0])),)


def _describe(error: BaseException) -> str:
    return " ".join(str(error).split()) or "no answer in time"
