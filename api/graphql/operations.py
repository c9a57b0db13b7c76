"""From the text of a request to an operation that is known to be valid and within the limits."""

import asyncio
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from graphql import (
    ASTValidationRule,
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    OperationType,
    OverlappingFieldsCanBeMergedRule,
    get_operation_ast,
    parse,
    specified_rules,
    validate,
)
from graphql.validation.rules import overlapping_fields_can_be_merged
from msgspec import Struct

from api.graphql.cost import CostEstimator
from api.graphql.errors import Rejected
from api.graphql.footprint import bytes_held_by
from api.graphql.limits import RequestLimits

CACHED_BYTES = 32 * 1024 * 1024
BYTES_PER_TOKEN = 600  # of a parsed document
BYTES_PER_DOCUMENT = 2_000
MAX_ERRORS = 10
PAUSE_SECONDS = 0.005  # about as long as a move takes

_LINEAR_RULES = [rule for rule in specified_rules if rule is not OverlappingFieldsCanBeMergedRule]


class GraphQLRequest(Struct, frozen=True, rename="camel"):
    query: str | None = None  # a persisted query has only its hash
    operation_name: str | None = None
    variables: dict[str, Any] | None = None
    extensions: dict[str, Any] | None = None

    def held_bytes(self) -> int:
        return bytes_held_by(self.query, self.operation_name, self.variables, self.extensions)


class Operation(Struct, frozen=True):
    document: DocumentNode
    digest: str
    name: str | None
    definition: OperationDefinitionNode
    variables: dict[str, Any]
    cost: int
    document_bytes: int

    @property
    def type(self) -> OperationType:
        return self.definition.operation


@dataclass
class _Document:
    node: DocumentNode
    digest: str
    size: int
    # The last operation priced, the page sizes that it was given, and its cost with those.
    estimated: OperationDefinitionNode | None = None
    page_sizes: dict[str, object] = field(default_factory=dict)
    cost: int = 0


class Operations:
    """Parsing and validating cost more than most executions, so a text goes through them once.

    Documents are kept under their SHA-256, which makes the cache the store of persisted queries.
    """

    def __init__(self, schema: GraphQLSchema, limits: RequestLimits) -> None:
        self._schema = schema
        self._limits = limits
        self._documents: LRUCache[str, _Document] = LRUCache(
            CACHED_BYTES, getsizeof=lambda document: min(document.size, CACHED_BYTES)
        )
        # graphql-core takes this limit in no other way.
        overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET = limits.comparisons.most

    def digest_of(self, request: GraphQLRequest) -> str:
        claimed = _persisted_hash(request)
        if request.query is None:
            if claimed is None:
                raise Rejected.because("BAD_REQUEST", "Send a query.")
            return claimed
        self._limits.characters.check(len(request.query))
        digest = hashlib.sha256(request.query.encode()).hexdigest()
        if claimed not in (None, digest):
            raise Rejected.because("BAD_REQUEST", "sha256Hash is not the SHA-256 of the query.")
        return digest

    def is_cached(self, digest: str) -> bool:
        return digest in self._documents

    async def check_in_steps(self, request: GraphQLRequest, digest: str) -> None:
        """Checks a new document ahead of `prepare`, with pauses in which moves are served."""
        self._limits.check_values(request.variables or {})
        for _ in self._checks(request, digest):
            await asyncio.sleep(PAUSE_SECONDS)

    def prepare(self, request: GraphQLRequest, digest: str) -> Operation:
        variables = request.variables or {}
        self._limits.check_values(variables)
        document = self._documents.get(digest)
        if document is None:
            *_, document = self._checks(request, digest)
        chosen = get_operation_ast(document.node, request.operation_name)
        if chosen is None:
            raise Rejected.because(
                "BAD_REQUEST", "Set operationName to the name of one operation in the document."
            )
        cost = self._cost(document, chosen, variables)
        return Operation(
            document.node,
            document.digest,
            request.operation_name,
            chosen,
            variables,
            cost,
            document.size,
        )

    def _checks(self, request: GraphQLRequest, digest: str) -> Iterator[_Document]:
        """Yields after each check, the cheapest first. Caches the document if it passes all."""
        document = self._parse(request.query, digest)
        if chosen := get_operation_ast(document.node, request.operation_name):
            self._cost(document, chosen, request.variables or {})
        yield document
        conflicts = self._validate(document.node, [OverlappingFieldsCanBeMergedRule])
        if conflicts and conflicts[-1].message == "Validation aborted.":
            raise self._limits.comparisons.passed()
        yield document
        if errors := self._validate(document.node, _LINEAR_RULES) + conflicts:
            raise Rejected.with_code("GRAPHQL_VALIDATION_FAILED", errors)
        self._documents[digest] = document
        yield document

    def _parse(self, query: str | None, digest: str) -> _Document:
        if query is None:
            # Apollo's clients know this by its message, and then send the text.
            raise Rejected.because("PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound")
        try:
            node = parse(query, max_tokens=self._limits.tokens.most)
        except GraphQLError as error:
            if error.message.endswith("tokens. Parsing aborted."):
                raise self._limits.tokens.passed() from None
            if error.message.endswith("too deeply. Parsing aborted."):
                raise self._limits.depth.passed() from None
            raise Rejected.with_code("GRAPHQL_PARSE_FAILED", [error]) from None
        return _Document(
            node, digest, BYTES_PER_DOCUMENT + 2 * len(query) + BYTES_PER_TOKEN * node.token_count
        )

    def _cost(
        self, document: _Document, chosen: OperationDefinitionNode, variables: dict[str, Any]
    ) -> int:
        if document.estimated is chosen and all(
            variables.get(name) == size for name, size in document.page_sizes.items()
        ):
            return document.cost
        estimator = CostEstimator(self._schema, document.node, chosen, variables)
        try:
            estimate = estimator.estimate()
        except RecursionError:
            raise self._limits.depth.passed() from None
        self._limits.check_size(estimate)
        sizes = {name: variables.get(name) for name in estimator.page_variables}
        if all(isinstance(size, int | None) for size in sizes.values()):  # others may be huge
            document.estimated, document.page_sizes, document.cost = chosen, sizes, estimate.cost
        return estimate.cost

    def _validate(
        self, node: DocumentNode, rules: Sequence[type[ASTValidationRule]]
    ) -> list[GraphQLError]:
        try:
            return validate(self._schema, node, rules, MAX_ERRORS)
        except RecursionError:
            raise self._limits.depth.passed() from None


def _persisted_hash(request: GraphQLRequest) -> str | None:
    match (request.extensions or {}).get("persistedQuery"):
        case None:
            return None
        case {"version": 1, "sha256Hash": str(digest)}:
            return digest.lower()
        case _:
            raise Rejected.because("BAD_REQUEST", "Give persistedQuery version 1 and a sha256Hash.")
