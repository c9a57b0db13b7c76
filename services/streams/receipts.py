"""Command ids, by which a retried command is recognised and applied only once."""

import hashlib
from collections.abc import Sequence

from msgspec import json

from domain.actors import Bot, Person, PlayerId
from domain.game import Event, Intent
from domain.refusals import Refusal, RefusalCode
from projections.commits import Receipt
from services.streams.committer import Decision

MAX_COMMAND_ID_LENGTH = 128

ID_REUSED = Refusal(
    RefusalCode.COMMAND_ID_REUSED,
    "COMMAND_ID_REUSED",
    "You have used this commandId for another command. Give each command its own.",
)


def check_command_id(command_id: str | None) -> Refusal | None:
    if command_id is None:
        return None
    if 0 < len(command_id) <= MAX_COMMAND_ID_LENGTH and command_id.isprintable():
        return None
    return Refusal.invalid(
        "INVALID_COMMAND_ID",
        f"Give commandId as 1 to {MAX_COMMAND_ID_LENGTH} printable characters.",
    )


def receipt_for(player: PlayerId, command_id: str | None, command: Intent) -> Receipt | None:
    if command_id is None:
        return None
    # A child's answer or nickname would be easy to guess from its hash.
    request = json.encode(command.without_typed_text())
    return Receipt(_short_hash(f"{player}:{command_id}".encode()), _short_hash(request))


def decision_by(
    player: PlayerId,
    command: Intent,
    events: Sequence[Event],
    receipt: Receipt | None,
    *,
    is_program: bool,
) -> Decision:
    actor = Bot(player, level=None) if is_program else Person(player)
    keeps_text = any(event.refers_to_typed_text for event in events)
    return Decision(actor, events, receipt, command.typed_text if keeps_text else None)


def _short_hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
