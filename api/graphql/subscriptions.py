"""Bounds the open subscriptions, and the variables and documents that they keep."""

from dataclasses import dataclass

from api.graphql.budgets import Budgets
from api.graphql.footprint import bytes_held_by
from api.graphql.operations import Operation
from services.runtime.on_exit import OnExit

SMALL_VARIABLES_BYTES = 2048  # part of what any subscription costs


@dataclass(slots=True)
class _HeldDocument:
    payer: str
    size: int
    subscriptions: int = 0


class OpenSubscriptions:
    def __init__(self, budgets: Budgets) -> None:
        self._budgets = budgets
        self._documents: dict[int, _HeldDocument] = {}

    def counting(self, operation: Operation, address: str) -> OnExit:
        """Raises Rejected if there is no room."""
        places, memory = self._budgets.subscriptions, self._budgets.subscription_bytes
        key, document_id = places.key_of(address), id(operation.document)
        size = bytes_held_by(operation.variables)
        size = size if size > SMALL_VARIABLES_BYTES else 0
        # A document outlives the cache while it is in use. Its first subscriber pays for all.
        document = self._documents.get(document_id) or _HeldDocument(key, operation.document_bytes)
        needed = size if document.subscriptions else size + document.size
        places.check(key, 1)
        if needed:
            memory.check(key, needed)

        places.add(key, 1)
        memory.add(key, needed)
        document.subscriptions += 1
        self._documents[document_id] = document
        return OnExit(self._release, key, size, document_id)

    def _release(self, key: str, size: int, document_id: int) -> None:
        self._budgets.subscriptions.add(key, -1)
        self._budgets.subscription_bytes.add(key, -size)
        document = self._documents[document_id]
        document.subscriptions -= 1
        if not document.subscriptions:
            del self._documents[document_id]
            self._budgets.subscription_bytes.add(document.payer, -document.size)
