"""GraphQL over a WebSocket, as `graphql-transport-ws` defines it."""

import asyncio

import msgspec
import structlog
from graphql import OperationType

from api.context import Context
from api.graphql.budgets import Reservation
from api.graphql.engine import Engine
from api.graphql.errors import Rejected, present_exception
from api.graphql.operations import GraphQLRequest
from api.transport import messages, request_ids
from api.transport.handshake import KEPT_CHARACTERS, Handshake
from api.transport.messages import CloseCode, Complete, Init, Ping, Pong, Subscribe
from api.transport.ws_protocol import Handler, Socket
from infra.errors import Unavailable
from infra.settings import Settings
from services.accounts.sessions import Identity
from services.runtime.errors import Refused
from services.wiring import Services

log = structlog.get_logger()

BYTES_PER_OPERATION = 2048  # of memory, beyond its request


def socket_handler(engine: Engine, services: Services, settings: Settings) -> Handler:
    return lambda socket, handshake: Connection(socket, engine, services, settings).serve(handshake)


class Close(Exception):
    def __init__(self, code: CloseCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class Connection:
    """Queues nothing: each operation holds one message at most, until the socket takes it."""

    __slots__ = (
        "_engine",
        "_identity",
        "_quota",
        "_request_bytes",
        "_requests",
        "_running",
        "_services",
        "_settings",
        "_socket",
        "_waiting_answers",
    )

    def __init__(
        self, socket: Socket, engine: Engine, services: Services, settings: Settings
    ) -> None:
        self._socket = socket
        self._engine = engine
        self._services = services
        self._settings = settings
        self._identity: Identity | None = None
        self._quota = engine.quota_of("", socket.address)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._requests = Reservation(engine.budgets.requests, socket.address)
        self._request_bytes: dict[str, int] = {}  # by operation
        self._waiting_answers = Reservation(engine.budgets.answers, socket.address)

    async def serve(self, handshake: Handshake) -> None:
        request_ids.adopt(handshake.request_id)
        sockets = self._services.accounts.sockets
        try:
            if not handshake.speaks_graphql:
                raise Close(CloseCode.WRONG_SUBPROTOCOL, f"Ask for {messages.SUBPROTOCOL}.")
            # Before that it counts as idle, and may be closed to make room.
            authorization = await self._initialisation() or handshake.authorization
            self._socket.permit.mark_busy()
            with self._services.runtime.load.connection():
                await self._identify(authorization)
                with await sockets.counted(self._identity, self._socket.address):
                    async with sockets.while_valid(self._identity):
                        await self._send(messages.ACK)
                        while True:
                            await self._dispatch(await self._read(await self._socket.receive()))
        except Exception as error:  # noqa: BLE001 (it is logged, if it is a fault)
            self._close_for(error)
        finally:
            await self._stop_operations()

    def _close_for(self, error: Exception) -> None:
        match error:
            case Close(code=code, reason=reason):
                self._socket.close(code, reason)
            case Refused(refusal=too_many):
                self._socket.close(CloseCode.TRY_AGAIN_LATER, too_many.message)
            case TimeoutError():
                self._socket.close(CloseCode.FORBIDDEN, "The token no longer holds. Sign in again.")
            case ConnectionError():
                pass
            case _:
                log.error("A socket failed", exc_info=error)
                reason = "The server failed. Its log has the cause."
                self._socket.close(CloseCode.INTERNAL_ERROR, reason)

    async def _stop_operations(self) -> None:
        self._requests.resize(0)
        self._request_bytes.clear()
        if stopping := [task for task in self._running.values() if task.cancel()]:
            await asyncio.wait(stopping)

    async def _initialisation(self) -> str:
        """Waits for `connection_init`, and gives its authorization."""
        try:
            async with asyncio.timeout(self._settings.init_seconds):
                while not (first := await self._read(await self._socket.receive())):
                    pass
        except TimeoutError:
            raise Close(CloseCode.INIT_TIMEOUT, "Send connection_init on connecting.") from None
        if not isinstance(first, Init):
            raise Close(CloseCode.UNAUTHORIZED, "Send connection_init first.")
        given = {name.lower(): value for name, value in (first.payload or {}).items()}
        return str(given.get("authorization") or "")[:KEPT_CHARACTERS]

    async def _identify(self, authorization: str) -> None:
        if authorization:
            self._quota = self._engine.quota_of(authorization, self._socket.address)
            try:
                self._identity = await self._services.accounts.sessions.identify(authorization)
            except Unavailable:
                raise Close(CloseCode.TRY_AGAIN_LATER, "The database did not answer.") from None
            except Refused as banned:
                raise Close(CloseCode.FORBIDDEN, banned.refusal.message) from None
            if self._identity is None:
                raise Close(CloseCode.FORBIDDEN, "The token is unknown or expired. Sign in again.")

    async def _dispatch(self, message: Init | Subscribe | Complete | None) -> None:
        operations = self._engine.limits.operations
        match message:
            case Subscribe(id=operation_id) if operation_id in self._running:
                raise Close(CloseCode.ID_IN_USE, "An operation with that id is running.")
            case Subscribe(id=operation_id) if len(self._running) >= operations.most:
                await self._send(messages.error(operation_id, operations.passed().errors))
            case Subscribe(id=operation_id):
                await self._start(operation_id, message.payload)
            case Complete(id=operation_id) if operation_id in self._running:
                self._forget(operation_id).cancel()
            case Init():
                raise Close(CloseCode.SECOND_INIT, "Send connection_init only once.")

    async def _start(self, operation_id: str, request: GraphQLRequest) -> None:
        size = BYTES_PER_OPERATION + request.held_bytes()
        try:
            self._requests.add(size)
        except Rejected as full:
            await self._send(messages.error(operation_id, full.errors))
            return
        self._request_bytes[operation_id] = size
        self._running[operation_id] = asyncio.create_task(self._run(operation_id, request))

    def _release_request(self, operation_id: str) -> None:
        self._requests.add(-self._request_bytes.pop(operation_id, 0))

    def _forget(self, operation_id: str) -> asyncio.Task[None]:
        self._release_request(operation_id)
        return self._running.pop(operation_id)

    async def _run(self, operation_id: str, request: GraphQLRequest) -> None:
        engine, address = self._engine, self._socket.address
        head = messages.before_result(operation_id)
        try:
            try:
                operation = await engine.prepare(request, self._quota)
                del request  # or each watcher would keep a copy of the document's text
                if operation.type is OperationType.SUBSCRIPTION:
                    self._release_request(operation_id)  # subscriptions are counted apart
                    try_send = _Results(self._socket, head).try_send
                    results = engine.results(
                        operation, self._context(), self._quota, try_send, address
                    )
                    try:
                        async for result in results:
                            await self._send(head, result, messages.AFTER_RESULT)
                            del result  # an idle subscriber keeps no copy
                    finally:
                        await results.aclose()
                else:
                    result = await engine.execute(operation, self._context(), self._quota, address)
                    await self._send(head, result, messages.AFTER_RESULT)
                    del result  # the next message may have to wait
                last = messages.complete(operation_id)
            except (Close, ConnectionError):
                raise
            except Rejected as rejected:
                last = messages.error(operation_id, rejected.errors)
            except Exception as error:  # noqa: BLE001 (it is logged, and masked)
                last = messages.error(operation_id, [present_exception(error)])
            await self._send(last)
        except (Close, ConnectionError) as error:
            self._close_for(error)
        if self._running.get(operation_id) is asyncio.current_task():
            self._forget(operation_id)

    def _context(self) -> Context:
        return Context(self._services, address=self._socket.address, identity=self._identity)

    async def _read(self, frame: bytes) -> Init | Subscribe | Complete | None:
        """None for a message that it has dealt with: a ping, a pong, or one that it refuses."""
        try:
            try:
                with Reservation(self._engine.budgets.requests, self._socket.address) as held:
                    held.resize(len(frame))
                    message = await self._engine.decode(frame, messages.decode, self._quota)
            except Rejected as rejected:
                reply = messages.error(self._quota.call(messages.id_in, frame), rejected.errors)
            else:
                if not isinstance(message, Ping):
                    return None if isinstance(message, Pong) else message
                reply = messages.PONG
        except (msgspec.DecodeError, RecursionError):
            reason = f"That is no message of {messages.SUBPROTOCOL}."
            raise Close(CloseCode.BAD_REQUEST, reason) from None
        del frame  # the reply may have to wait
        await self._send(reply)
        return None

    async def _send(self, *parts: bytes) -> None:
        if not self._socket.takes_more:
            await self._until_drained(sum(map(len, parts)))
        self._socket.write(*parts)

    async def _until_drained(self, held_bytes: int) -> None:
        try:
            self._waiting_answers.add(held_bytes)
            try:
                async with asyncio.timeout(self._settings.stall_seconds):
                    await self._socket.drained()
            finally:
                self._waiting_answers.add(-held_bytes)
        except (Rejected, TimeoutError):
            raise Close(CloseCode.TRY_AGAIN_LATER, "Too slow. Reconnect, and resume.") from None


class _Results:
    """Where one subscription's results go."""

    __slots__ = ("_head", "_socket")

    def __init__(self, socket: Socket, head: bytes) -> None:
        self._socket = socket
        self._head = head

    def try_send(self, result: bytes) -> bool:
        if not self._socket.takes_more:
            return False
        self._socket.write(self._head, result, messages.AFTER_RESULT)
        return True
