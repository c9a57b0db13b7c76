"""Executes operations. Subscribers who would get the same answer share one execution."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from typing import Any, Protocol, TypeVar

from graphql import (
    ExecutionResult,
    GraphQLSchema,
    OperationType,
)
from msgspec import json

from api.graphql.answers import AnswerBuilder
from api.graphql.broadcast_groups import BroadcastGroups, GroupMember, TrySend, group_key_of
from api.graphql.budgets import NO_ADDRESS, Budgets
from api.graphql.cpu_quota import LIGHT_COST, UNBOUNDED, CpuQuota, CpuQuotas
from api.graphql.errors import Rejected, is_outage, present, present_exception
from api.graphql.limits import RequestLimits
from api.graphql.operations import GraphQLRequest, Operation, Operations
from api.graphql.paced_executor import BULKY_COST
from api.graphql.plans import Plans
from api.graphql.shared_answers import Answer, SharedAnswers
from api.graphql.subscriptions import OpenSubscriptions
from infra.errors import Unavailable
from infra.monitoring import metrics
from infra.settings import Settings
from services.runtime.errors import Refused
from services.runtime.overload import LoadShedder

T = TypeVar("T")
Text = TypeVar("Text", bytes, bytearray)

OUTAGE_RETRY_SECONDS = 0.5
LIGHT_CHARACTERS = 1_000
LIGHT_BYTES = 16 * 1024

# Estimates of the time that the transports spend, which is not measured.
SECONDS_PER_REQUEST = 200e-6
SECONDS_PER_SUBSCRIPTION = 1e-3
SECONDS_PER_RESULT = 30e-6
SECONDS_PER_CHARACTER = 2e-9


class SourceEvent(Protocol):
    """What a subscription's resolver yields. It may be `Followable` too.

    Events with the same `share_key` get the same cached answer. The exception is a query that
    selects a field that depends on the viewer, such as `myColors`, which sets `is_personal`.
    """

    @property
    def identity(self) -> Hashable:
        """Equal only for events that give the same answer to any selection."""


# Given an operation and its context. What it returns, if anything, may raise Refused.
Guard = Callable[[Operation, Any], Awaitable[None] | None]


class Engine:
    def __init__(
        self,
        schema: GraphQLSchema,
        anonymous_context: Callable[[], object],
        settings: Settings,
        load: LoadShedder,
        guard: Guard = lambda _operation, _context: None,
    ) -> None:
        self._guard = guard
        self._anonymous_context = anonymous_context
        self._load = load
        self._shared = SharedAnswers()
        self._groups: BroadcastGroups = {}
        self._plans = Plans(schema)
        self.limits = RequestLimits(settings)
        self.budgets = Budgets(settings)
        self._subscriptions = OpenSubscriptions(self.budgets)
        self.quota_of = CpuQuotas(settings).quota_of
        self._operations = Operations(schema, self.limits)
        self._is_checking = False

    async def decode(self, text: Text, parse: Callable[[Text], T], quota: CpuQuota) -> T:
        """The time taken to parse a large text is charged to its sender's quota."""
        self.limits.request_bytes.check(len(text))
        if len(text) <= LIGHT_BYTES:
            self.limits.check_text(text)
            return parse(text)
        await quota.wait_or_refuse(LIGHT_COST + 1)
        quota.call(self.limits.check_text, text)
        return quota.call(parse, text)

    async def prepare(self, request: GraphQLRequest, quota: CpuQuota = UNBOUNDED) -> Operation:
        digest = self._operations.digest_of(request)
        is_light = (
            self._operations.is_cached(digest) or len(request.query or "") <= LIGHT_CHARACTERS
        )
        await quota.wait_or_refuse(0 if is_light else LIGHT_COST + 1)
        quota.charge_transport(SECONDS_PER_REQUEST)
        # One document at a time is checked in steps. With a queue, one caller could delay all.
        if not (is_light or self._is_checking or self._operations.is_cached(digest)):
            self._is_checking = True
            try:
                # At the highest cost, so the caller's next document waits for this one's charge.
                await quota.run(
                    self.limits.cost.most, self._operations.check_in_steps(request, digest)
                )
            finally:
                self._is_checking = False
        return quota.call(self._operations.prepare, request, digest)

    async def execute(
        self,
        operation: Operation,
        context: object,
        quota: CpuQuota = UNBOUNDED,
        address: str = NO_ADDRESS,
    ) -> bytes:
        """Runs a query or a mutation, and returns its result as JSON."""
        await quota.wait_or_refuse(operation.cost)
        if checking := self._guard(operation, context):
            await _or_rejected(checking)
        is_query, is_bulky = operation.type is OperationType.QUERY, operation.cost > BULKY_COST
        if refusal := self._load.begin_operation(is_query=is_query, is_bulky=is_bulky):
            raise Rejected([present_exception(Refused(refusal))])
        try:
            with self._builder(address) as builder:
                return await quota.run(
                    operation.cost, self._answer_once(operation, context, builder)
                )
        finally:
            self._load.end_operation()

    async def results(
        self,
        operation: Operation,
        context: object,
        quota: CpuQuota = UNBOUNDED,
        try_send: TrySend = lambda _answer: False,
        address: str = NO_ADDRESS,
    ) -> AsyncGenerator[bytes, None]:
        """Yields each result as JSON, unless `try_send` sends it. Makes each only when asked."""
        if operation.type is not OperationType.SUBSCRIPTION:
            yield await self.execute(operation, context, quota, address)
            return
        if checking := self._guard(operation, context):
            await _or_rejected(checking)
        del checking
        self.limits.held_bytes.check(len(json.encode((operation.name, operation.variables))))
        quota.charge_transport(SECONDS_PER_SUBSCRIPTION)
        subscription_key = self._plans.subscription_key(operation)
        member = GroupMember(self._groups, _MeteredSender(quota, try_send).try_send)
        with self._subscriptions.counting(operation, address):
            source = await self._plans.source(operation).open(context, operation.variables)
            if isinstance(source, list):
                raise Rejected([present(error) for error in source])
            del context
            metrics.SUBSCRIBERS.inc()
            try:
                async for event in source:
                    member.close_group()
                    answer = await self._shared_answer(
                        operation, subscription_key, event, quota, member, address
                    )
                    is_personal = answer.only_for is not None
                    member.broadcast(event, answer.text, is_personal)
                    is_taken = member.try_send(answer.text)
                    if not is_taken:
                        member.release_followers()
                        quota.charge_transport(_seconds_to_send(answer.text))
                        yield answer.text
                    del answer  # an idle subscriber keeps no copy
                    if is_taken and (group_key := group_key_of(event, is_personal)):
                        await member.join((subscription_key, group_key), event)
                    else:
                        member.release_followers()
                        del event
            except Rejected:
                raise
            except Exception as error:  # noqa: BLE001 (it is logged, and masked)
                raise Rejected([present_exception(error)]) from None
            finally:
                member.leave()
                metrics.SUBSCRIBERS.dec()
                await source.aclose()

    async def _shared_answer(
        self,
        operation: Operation,
        subscription_key: Hashable,
        event: SourceEvent,
        quota: CpuQuota,
        by: GroupMember,
        address: str,
    ) -> Answer:
        key = (subscription_key, getattr(event, "share_key", None) or event.identity)
        while True:
            cost = 0 if key in self._shared else operation.cost
            # Wait outside the group and the cache, so that a caller over quota delays nobody else.
            await quota.wait_for_turn(cost, before_waiting=by.release_followers)
            answer = await self._shared.get(
                key, lambda: quota.run(operation.cost, self._answer(operation, event, address))
            )
            if answer.only_for is None or answer.only_for == event.identity:
                return answer
            key = (subscription_key, event.identity)

    async def _answer_once(
        self, operation: Operation, context: object, builder: AnswerBuilder
    ) -> bytes:
        result = await self._execute(operation, context, builder)
        if result.errors and not any(error.path for error in result.errors):
            raise Rejected([present(error) for error in result.errors])
        return builder.encode(result)

    async def _answer(self, operation: Operation, event: SourceEvent, address: str) -> Answer:
        metrics.SUBSCRIPTION_EXECUTIONS.inc()
        while True:
            with self._builder(address) as builder:
                # The context names no viewer, so the answer can depend on nothing but the event.
                result = await self._execute(operation, self._anonymous_context(), builder, event)
                # An update sent as an error would lose its events, so it waits for Postgres.
                if not any(map(is_outage, result.errors or ())):
                    is_personal = getattr(event, "is_personal", False)
                    return Answer(builder.encode(result), event.identity if is_personal else None)
            await asyncio.sleep(OUTAGE_RETRY_SECONDS)

    def _builder(self, address: str) -> AnswerBuilder:
        return AnswerBuilder(self.limits.answer_bytes, self.budgets.answers, address)

    async def _execute(
        self, operation: Operation, context: object, builder: AnswerBuilder, root: object = None
    ) -> ExecutionResult:
        execute = self._plans.executable(operation)
        result = execute(root, context, operation.variables, size=builder.size)
        return result if isinstance(result, ExecutionResult) else await result


class _MeteredSender:
    """Sends within a quota. It settles after some results, as checking costs as much as sending."""

    __slots__ = ("_owed", "_quota", "_try_send")

    def __init__(self, quota: CpuQuota, try_send: TrySend) -> None:
        self._quota = quota
        self._try_send = try_send
        self._owed = 0.0

    def try_send(self, answer: bytes) -> bool:
        if self._owed > SECONDS_PER_SUBSCRIPTION:  # which was charged in advance
            self._quota.charge_transport(self._owed)
            self._owed = 0.0
            if self._quota.must_wait:
                return False
        if not self._try_send(answer):
            return False
        self._owed += _seconds_to_send(answer)
        return True


async def _or_rejected(checking: Awaitable[None]) -> None:
    try:
        await checking
    except (Refused, Unavailable) as error:
        raise Rejected([present_exception(error)]) from None


def _seconds_to_send(answer: bytes) -> float:
    return SECONDS_PER_RESULT + SECONDS_PER_CHARACTER * len(answer)
