"""What a ticket asks for, and a match that is made, as they are stored."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Self

from msgspec import DecodeError, Raw, Struct, json

from domain.actors import BotLevel, PlayerId
from domain.encoding import decode_options
from domain.game import Options
from domain.refusals import Refusal
from domain.registry import game_of
from domain.table.commands import Create, Join
from domain.table.creation import is_known_to_release_1
from infra.stores.tickets import Ticket

_NO_LONGER_OFFERED = Refusal.invalid(
    "RULES_NO_LONGER_OFFERED", "The server no longer has these rules. Ask for others."
)


class Queue(Struct, frozen=True, omit_defaults=True):
    options: Raw
    material_id: str | None
    size: int
    of_programs: bool
    is_newer: bool = False  # than release 1, which must not see it: migration 0015 sees to that

    @classmethod
    def of(cls, wanted: Create) -> Self:
        options, is_newer = (
            Raw(json.encode(wanted.options)),
            not is_known_to_release_1(wanted.options),
        )
        return cls(
            options, wanted.material_id, wanted.max_players, wanted.seat.is_program, is_newer
        )

    def known_options(self) -> Options | None:
        """None if a later release wrote them, and this one cannot read them."""
        try:
            return decode_options(bytes(self.options))
        except DecodeError:
            return None

    def check_bots(self) -> Refusal | None:
        options = self.known_options()
        return game_of(options).check_server_bot(options) if options else _NO_LONGER_OFFERED

    def to_command(self, *, rated: bool) -> Create | Refusal:
        options = self.known_options()
        if options is None:
            return _NO_LONGER_OFFERED
        return Create(
            options,
            self.material_id,
            max_players=self.size,
            rated=rated and not self.of_programs,
            seat=Join(is_program=self.of_programs),
        )


class Lineup(Struct, frozen=True):
    queue: Queue
    people: list[PlayerId]
    bots: list[BotLevel]


def materials_in_demand(
    waiting: Mapping[bytes, Mapping[Ticket, frozenset[str]]],
) -> dict[str, tuple[str, ...]]:
    """For each player, the materials with which a possible rival waits for the same game.

    It takes each queue's tickets, each with the players that it is blocked with.
    """
    alike: dict[tuple[bytes, int, bool], dict[str, Mapping[Ticket, frozenset[str]]]]
    alike = defaultdict(dict)
    for stored, tickets in waiting.items():
        queue = json.decode(stored, type=Queue)
        if queue.material_id is not None:
            alike[bytes(queue.options), queue.size, queue.of_programs][queue.material_id] = tickets
    return {
        ticket.player_id: tuple(
            material
            for material, others in sorted(queues.items())
            if any(other != ticket and other.player_id not in apart for other in others)
        )
        for queues in alike.values()
        for tickets in queues.values()
        for ticket, apart in tickets.items()
    }
