"""Which waiting players go together: near in rating, less strictly the longer they wait."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from infra.stores.tickets import Ticket

FIRST_WINDOW = 150
WIDENING_PER_SECOND = 100


def tables_for(
    waiting: Mapping[Ticket, frozenset[str]], size: int, now: datetime
) -> Iterator[list[Ticket]]:
    """Takes one queue's tickets, oldest first, each with the players that it has blocked."""

    def window(ticket: Ticket) -> float:
        return FIRST_WINDOW + WIDENING_PER_SECOND * (now - ticket.created_at).total_seconds()

    def suit(one: Ticket, other: Ticket) -> bool:
        is_near = abs(one.rating - other.rating) <= max(window(one), window(other))
        return is_near and not (one.player_id in waiting[other] or other.player_id in waiting[one])

    free = list(waiting)
    while len(free) >= size:
        table = [free.pop(0)]
        for ticket in sorted(free, key=lambda ticket: abs(ticket.rating - table[0].rating)):
            if all(suit(ticket, seated) for seated in table):
                table.append(ticket)
            if len(table) == size:
                free = [ticket for ticket in free if ticket not in table]
                yield table
                break
