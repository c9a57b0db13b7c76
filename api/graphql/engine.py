"""Executes operations. Subscribers who would get the same answer share one execution."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import aclosing
from functools import partial
from inspect import isawaitable
from typing import Any, Protocol, TypeVar

from graphql import (
    ExecutionResult,
    Executor,
    GraphQLSchema,
    OperationType,
    create_source_event_stream,
)
from msgspec import json

from api.graphql.answers import AnswerBuilder
from api.graphql.broadcast_groups import BroadcastGroups, GroupMember, Offer
from api.graphql.budgets import NO_ADDRESS, Budgets
from api.graphql.cpu_quota import LIGHT_COST, UNBOUNDED, CpuQuota, CpuQuotas
from api.graphql.errors import Rejected, is_outage, present, present_exception
from api.graphql.limits import RequestLimits
from api.graphql.operations import GraphQLRequest, Operation, Operations
from api.graphql.paced_executor import BULKY_COST
from api.graphql.plans import Plans
from api.graphql.shared_answers import Answer, SharedAnswers
from api.graphql.subscriptions import OpenSubscriptions
from infra.monitoring import metrics
from infra.settings import Settings
from services.runtime.errors import Refused
from services.runtime.overload import LoadShedder

T = TypeVar("T")
Text = TypeVar("Text", bytes, bytearray)

OUTAGE_RETRY_SECONDS = 0.5
LIGHT_CHARACTERS = 1_000
LIGHT_BYTES = 16 * 1024

# What the transports spend, which no meter sees.
SECONDS_PER_REQUEST = 200e-6
SECONDS_PER_SUBSCRIPTION = 1e-3
SECONDS_PER_RESULT = 30e-6
SECONDS_PER_CHARACTER = 2e-9


class SourceEvent(Protocol):
    """What a subscription's resolver yields. It may be `Followable` too.

    One with a `share_key` shares its answer with all that have the same, unless making the answer
    has set its `is_personal`.
    """

    @property
    def identity(self) -> Hashable:
        """Equal only for events that give the same answer to any selection."""


class Engine:
    def __init__(
        self,
        schema: GraphQLSchema,
        anonymous_context: Callable[[], object],
        settings: Settings,
        load: LoadShedder,
    ) -> None:
        self._schema = schema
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
        self._is_learning = False

    async def decode(
        self, text: Text, parse: Callable[[Text], T], quota: Callable[[], CpuQuota]
    ) -> T:
        """Its caller pays for the reading of a large text."""
        self.limits.request_bytes.check(len(text))
        if len(text) <= LIGHT_BYTES:
            self.limits.check_text(text)
            return parse(text)
        payer = quota()
        await payer.turn_or_refusal(LIGHT_COST + 1)
        payer.call(self.limits.check_text, text)
        return payer.call(parse, text)

    async def prepare(self, request: GraphQLRequest, quota: CpuQuota = UNBOUNDED) -> Operation:
        digest = self._operations.digest_of(request)
        is_light = self._operations.knows(digest) or len(request.query or "") <= LIGHT_CHARACTERS
        await quota.turn_or_refusal(0 if is_light else LIGHT_COST + 1)
        quota.charge_transport(SECONDS_PER_REQUEST)
        # Only one text at a time gets pauses. A queue for them would let one caller delay all.
        if not (is_light or self._is_learning or self._operations.knows(digest)):
            self._is_learning = True
            try:
                # At the highest cost, so that the caller's other texts wait for this one's bill.
                await quota.run(self.limits.cost.most, self._operations.learn(request, digest))
            finally:
                self._is_learning = False
        return quota.call(self._operations.prepare, request, digest)

    async def execute(
        self,
        operation: Operation,
        context: object,
        quota: CpuQuota = UNBOUNDED,
        address: str = NO_ADDRESS,
    ) -> bytes:
        """Runs a query or a mutation, and returns its result as JSON."""
        await quota.turn_or_refusal(operation.cost)
        is_query, is_bulky = operation.type is OperationType.QUERY, operation.cost > BULKY_COST
        if refusal := self._load.begin_operation(is_query=is_query, is_bulky=is_bulky):
            raise Rejected([present_exception(Refused(refusal))])
        try:
            with self._draft(address) as draft:
                return await quota.run(operation.cost, self._answer_once(operation, context, draft))
        finally:
            self._load.end_operation()

    async def results(
        self,
        operation: Operation,
        context: object,
        quota: CpuQuota = UNBOUNDED,
        offer: Offer = lambda _answer: False,
        address: str = NO_ADDRESS,
    ) -> AsyncGenerator[bytes, None]:
        """Yields each result as JSON, unless `offer` takes it. Makes the next only when asked."""
        if operation.type is not OperationType.SUBSCRIPTION:
            yield await self.execute(operation, context, quota, address)
            return
        self.limits.held_bytes.check(len(json.encode((operation.name, operation.variables))))
        quota.charge_transport(SECONDS_PER_SUBSCRIPTION)
        question = self._plans.question(operation)
        member = GroupMember(self._groups, partial(_offer_within, quota, offer))
        with self._subscriptions.counting(operation, address):
            async with aclosing(await self._source(operation, context)) as source:
                metrics.SUBSCRIBERS.inc()
                try:
                    async for event in source:
                        member.set_off()
                        answer = await self._shared_answer(
                            operation, question, event, quota, member, address
                        )
                        member.pass_on(event, answer)
                        is_taken = member.offer(answer)
                        if not is_taken:
                            member.scatter()
                            quota.charge_transport(_seconds_to_send(answer))
                            yield answer
                        del answer  # an idle subscriber keeps no copy
                        if is_taken and (group_key := getattr(event, "group_key", None)):
                            await member.gather((question, group_key), event)
                        else:
                            member.scatter()
                except Rejected:
                    raise
                except Exception as error:  # noqa: BLE001 (it is logged, and masked)
                    raise Rejected([present_exception(error)]) from None
                finally:
                    member.leave()
                    metrics.SUBSCRIBERS.dec()

    async def _shared_answer(
        self,
        operation: Operation,
        question: bytes,
        event: SourceEvent,
        quota: CpuQuota,
        by: GroupMember,
        address: str,
    ) -> bytes:
        key = (question, getattr(event, "share_key", None) or event.identity)
        while True:
            cost = 0 if key in self._shared else operation.cost
            # The wait comes first, and alone, so that one who is over their share delays no other.
            await quota.turn(cost, before_waiting=by.scatter)
            answer = await self._shared.get(
                key, lambda: quota.run(operation.cost, self._answer(operation, event, address))
            )
            if answer.only_for is None or answer.only_for == event.identity:
                return answer.text
            key = (question, event.identity)

    async def _answer_once(
        self, operation: Operation, context: object, draft: AnswerBuilder
    ) -> bytes:
        result = await self._execute(operation, context, draft)
        if result.errors and not any(error.path for error in result.errors):
            raise Rejected([present(error) for error in result.errors])
        return draft.encode(result)

    async def _source(self, operation: Operation, context: object) -> AsyncGenerator[Any, None]:
        executor = Executor.build(
            self._schema,
            operation.document,
            context_value=context,
            raw_variable_values=operation.variables,
            operation_name=operation.name,
        )
        if isinstance(executor, list):
            raise Rejected([present(error) for error in executor])
        source: Any = create_source_event_stream(executor)
        if isawaitable(source):
            source = await source
        if isinstance(source, ExecutionResult):
            raise Rejected([present(error) for error in source.errors or ()])
        return source  # type: ignore[no-any-return]

    async def _answer(self, operation: Operation, event: SourceEvent, address: str) -> Answer:
        while True:
            with self._draft(address) as draft:
                # The context names no viewer, so the answer can depend on nothing but the event.
                result = await self._execute(operation, self._anonymous_context(), draft, event)
                # An update sent as an error would lose its events, so it waits for Postgres.
                if not any(map(is_outage, result.errors or ())):
                    is_personal = getattr(event, "is_personal", False)
                    return Answer(draft.encode(result), event.identity if is_personal else None)
            await asyncio.sleep(OUTAGE_RETRY_SECONDS)

    def _draft(self, address: str) -> AnswerBuilder:
        return AnswerBuilder(self.limits.answer_bytes, self.budgets.answers, address)

    async def _execute(
        self, operation: Operation, context: object, draft: AnswerBuilder, root: object = None
    ) -> ExecutionResult:
        execute = self._plans.executable(operation)
        result = execute(root, context, operation.variables, size=draft.size)
        return result if isinstance(result, ExecutionResult) else await result


def _offer_within(quota: CpuQuota, offer: Offer, answer: bytes) -> bool:
    if quota.must_wait or not offer(answer):
        return False
    quota.charge_transport(_seconds_to_send(answer))
    return True


def _seconds_to_send(answer: bytes) -> float:
    return SECONDS_PER_RESULT + SECONDS_PER_CHARACTER * len(answer)
