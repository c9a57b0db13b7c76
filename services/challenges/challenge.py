"""A challenge, as it stands at one moment."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import json

from domain.actors import PlayerId
from domain.encoding import AnyOptions
from domain.table.organized import AnySetup, TableSetup
from infra.stores.challenges import StoredChallenge

_setups = json.Decoder(TableSetup[AnyOptions])


class ChallengeStatus(StrEnum):
    PENDING = "PENDING"
    ACCEPTED = "ACCEPTED"
    DECLINED = "DECLINED"
    CANCELLED = "CANCELLED"
    LAPSED = "LAPSED"


class Challenge(NamedTuple):
    id: str
    challenger: PlayerId
    rival: PlayerId
    setup: AnySetup
    expires_at: datetime
    status: ChallengeStatus
    game_id: str  # which exists only once it is ACCEPTED

    @classmethod
    def of(cls, stored: StoredChallenge, now: datetime) -> Self:
        return cls(
            stored.id,
            PlayerId(stored.challenger),
            PlayerId(stored.rival),
            _setups.decode(stored.setup),
            stored.expires_at,
            status_of(stored, now),
            stored.game_id,
        )


def status_of(stored: StoredChallenge, now: datetime) -> ChallengeStatus:
    """It counts as accepted only once its game exists, since a crash may come between the two."""
    if stored.has_game:
        return ChallengeStatus.ACCEPTED
    if stored.answer not in (None, ChallengeStatus.ACCEPTED):
        return ChallengeStatus(stored.answer)
    return ChallengeStatus.PENDING if now < stored.expires_at else ChallengeStatus.LAPSED
