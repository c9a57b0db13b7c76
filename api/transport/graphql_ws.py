"""GraphQL over a WebSocket, as `graphql-transport-ws` defines it."""

import asyncio
from contextlib import aclosing
from functools import partial

import msgspec
import structlog
from graphql import OperationType

from api.context import Context
from api.graphql.budgets import Reservation
from api.graphql.cpu_quota import CpuQuota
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

    def __init__(
        self, socket: Socket, engine: Engine, services: Services, settings: Settings
    ) -> None:
        self._socket = socket
        self._engine = engine
        self._services = services
        self._settings = settings
        self._address = socket.address
        self._authorization = ""
        self._identity: Identity | None = None
        self._running: dict[str, asyncio.Task[None]] = {}
        self._requests = Reservation(engine.budgets.requests, socket.address)
        self._request_bytes: dict[asyncio.Task[None] | None, int] = {}
        self._waiting_answers = Reservation(engine.budgets.answers, socket.address)

    async def serve(self, handshake: Handshake) -> None:
        request_ids.adopt(handshake.request_id)
        try:
            if not handshake.speaks_graphql:
                raise Close(CloseCode.WRONG_SUBPROTOCOL, f"Ask for {messages.SUBPROTOCOL}.")
            # Before that it counts as idle, and may be closed to make room.
            authorization = await self._initialisation() or handshake.authorization
            self._socket.permit.mark_busy()
            with self._services.runtime.load.connection():
                await self._identify(authorization)
                await self._listen()
        except* Close as closes:
            close = closes.exceptions[0]
            assert isinstance(close, Close)
            self._socket.close(close.code, close.reason)
        except* Refused as refusals:
            too_many = refusals.exceptions[0]
            assert isinstance(too_many, Refused)
            self._socket.close(CloseCode.TRY_AGAIN_LATER, too_many.refusal.message)
        except* ConnectionError:
            pass
        except* Exception:
            log.exception("A socket failed")
            self._socket.close(
                CloseCode.INTERNAL_ERROR, "The server failed. Its log has the cause."
            )

    async def _initialisation(self) -> str:
        """Waits for `connection_init`, and gives its authorization."""
        try:
            async with asyncio.timeout(self._settings.init_seconds):
                first = await self._receive()
        except TimeoutError:
            raise Close(CloseCode.INIT_TIMEOUT, "Send connection_init on connecting.") from None
        if not isinstance(first, Init):
            raise Close(CloseCode.UNAUTHORIZED, "Send connection_init first.")
        given = {name.lower(): value for name, value in (first.payload or {}).items()}
        return str(given.get("authorization") or "")[:KEPT_CHARACTERS]

    async def _identify(self, authorization: str) -> None:
        if authorization:
            self._authorization = authorization
            try:
                self._identity = await self._services.accounts.sessions.identify(
                    self._authorization
                )
            except Unavailable:
                raise Close(CloseCode.TRY_AGAIN_LATER, "The database did not answer.") from None
            except Refused as banned:
                raise Close(CloseCode.FORBIDDEN, banned.refusal.message) from None
            if self._identity is None:
                raise Close(CloseCode.FORBIDDEN, "The token is unknown or expired. Sign in again.")

    async def _listen(self) -> None:
        sockets = self._services.accounts.sockets
        try:
            async with (
                sockets.counted(self._identity, self._address),
                sockets.while_valid(self._identity),
                asyncio.TaskGroup() as tasks,
            ):
                await self._send(messages.ACK)
                while True:
                    await self._dispatch(await self._receive(), tasks)
        except TimeoutError:
            raise Close(CloseCode.FORBIDDEN, "The token no longer holds. Sign in again.") from None

    async def _dispatch(
        self, message: Init | Subscribe | Complete, tasks: asyncio.TaskGroup
    ) -> None:
        operations = self._engine.limits.operations
        match message:
            case Init():
                raise Close(CloseCode.SECOND_INIT, "Send connection_init only once.")
            case Subscribe(id=operation_id) if operation_id in self._running:
                raise Close(CloseCode.ID_IN_USE, "An operation with that id is running.")
            case Subscribe(id=operation_id) if len(self._running) >= operations.most:
                await self._send(messages.error(operation_id, operations.passed().errors))
            case Subscribe(id=operation_id):
                await self._start(operation_id, message.payload, tasks)
            case Complete(id=operation_id) if operation_id in self._running:
                self._running.pop(operation_id).cancel()

    async def _start(
        self, operation_id: str, request: GraphQLRequest, tasks: asyncio.TaskGroup
    ) -> None:
        size = BYTES_PER_OPERATION + request.held_bytes()
        try:
            self._requests.add(size)
        except Rejected as full:
            await self._send(messages.error(operation_id, full.errors))
            return
        task = self._running[operation_id] = tasks.create_task(self._run(operation_id, request))
        self._request_bytes[task] = size
        task.add_done_callback(self._release_request)  # it may be cancelled before it begins

    def _release_request(self, task: asyncio.Task[None] | None) -> None:
        self._requests.add(-self._request_bytes.pop(task, 0))

    async def _run(self, operation_id: str, request: GraphQLRequest) -> None:
        quota = self._quota()
        context = Context(self._services, address=self._address, identity=self._identity)
        head, last = (
            messages.before_result(operation_id),
            messages.complete(operation_id),
        )
        try:
            operation = await self._engine.prepare(request, quota)
            del request  # or each watcher would keep a copy of the document's text
            if operation.type is OperationType.SUBSCRIPTION:
                self._release_request(asyncio.current_task())  # subscriptions are counted apart
                try_send = partial(_try_send, self._socket, head)
                results = self._engine.results(operation, context, quota, try_send, self._address)
                async with aclosing(results):
                    async for result in results:
                        await self._send(head, result, messages.AFTER_RESULT)
                        del result  # an idle subscriber keeps no copy
            else:
                result = await self._engine.execute(operation, context, quota, self._address)
                await self._send(head, result, messages.AFTER_RESULT)
                del result  # the next message may have to wait
        except Rejected as rejected:
            last = messages.error(operation_id, rejected.errors)
        except (Close, ConnectionError):
            raise
        except Exception as error:  # noqa: BLE001 (it is logged, and masked)
            last = messages.error(operation_id, [present_exception(error)])
        await self._send(last)
        self._running.pop(operation_id, None)

    async def _receive(self) -> Init | Subscribe | Complete:
        while True:
            try:
                message = await self._decode(await self._socket.receive())
            except (msgspec.DecodeError, RecursionError):
                raise Close(
                    CloseCode.BAD_REQUEST,
                    f"That is no message of {messages.SUBPROTOCOL}.",
                ) from None
            if isinstance(message, Ping):
                await self._send(messages.PONG)
            elif not isinstance(message, Pong | None):
                return message

    async def _decode(self, frame: bytes) -> messages.Incoming | None:
        """None for a message that it has refused."""
        try:
            with Reservation(self._engine.budgets.requests, self._address) as held:
                held.resize(len(frame))
                return await self._engine.decode(frame, messages.decode, self._quota)
        except Rejected as rejected:
            refusal = messages.error(self._quota().call(messages.id_in, frame), rejected.errors)
        del frame  # the refusal may have to wait
        await self._send(refusal)
        return None

    def _quota(self) -> CpuQuota:
        return self._engine.quota_of(self._authorization, self._address)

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


def _try_send(socket: Socket, head: bytes, result: bytes) -> bool:
    if not socket.takes_more:
        return False
    socket.write(head, result, messages.AFTER_RESULT)
    return True
