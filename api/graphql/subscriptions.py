"""Bounds the open subscriptions, and the variables and documents that they keep."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from api.graphql.budgets import Budgets, Reservation
from api.graphql.footprint import bytes_held_by
from api.graphql.operations import Operation

SMALL_VARIABLES_BYTES = 2048  # part of what any subscription costs


@dataclass(slots=True)
class _HeldDocument:
    reservation: Reservation
    subscriptions: int = 0


class OpenSubscriptions:
    def __init__(self, budgets: Budgets) -> None:
        self._budgets = budgets
        self._documents: dict[int, _HeldDocument] = {}

    @contextmanager
    def counting(self, operation: Operation, address: str) -> Iterator[None]:
        """Raises Rejected if there is no room."""
        with (
            Reservation(self._budgets.subscriptions, address, free=0) as place,
            Reservation(self._budgets.subscription_bytes, address, SMALL_VARIABLES_BYTES) as held,
        ):
            place.resize(1)
            held.resize(bytes_held_by(operation.variables))
            document = self._hold_document(operation, address)
            try:
                yield
            finally:
                document.subscriptions -= 1
                if not document.subscriptions:
                    self._documents.pop(id(operation.document)).reservation.resize(0)

    def _hold_document(self, operation: Operation, address: str) -> _HeldDocument:
        """A document outlives the cache while it is in use. Its first subscriber pays for all."""
        document = self._documents.get(id(operation.document))
        if document is None:
            reservation = Reservation(self._budgets.subscription_bytes, address, free=0)
            reservation.resize(operation.document_bytes)
            document = self._documents[id(operation.document)] = _HeldDocument(reservation)
        document.subscriptions += 1
        return document
