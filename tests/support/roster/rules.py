"""A roster takes players until it is full, and closes when its time is up."""

from datetime import datetime, timedelta

from msgspec import Struct, json
from msgspec.structs import replace

from domain.actors import Clock, Person, PlayerId
from domain.aggregate import Aggregate
from domain.game import Event, Intent
from domain.refusals import Refusal


class Open(Intent, frozen=True):
    places: int
    seconds: float


class SignUp(Intent, frozen=True):
    pass


class Close(Intent, frozen=True):
    pass


class Opened(Event, frozen=True):
    places: int
    seconds: float


class SignedUp(Event, frozen=True):
    player: PlayerId


class Closed(Event, frozen=True):
    pass


class Roster(Struct, frozen=True):
    places: int
    opened_at: datetime
    closes_at: datetime | None  # None once it has closed
    players: tuple[PlayerId, ...] = ()


def decide(roster, command, actor):
    match roster, command, actor:
        case None, Open(places, seconds), Person():
            return [Opened(places, seconds)]
        case Roster(closes_at=None), _, _:
            return Refusal.wrong_phase("ROSTER_CLOSED", "This roster has closed.")
        case Roster(), SignUp(), Person(player):
            if player in roster.players or len(roster.players) == roster.places:
                return Refusal.not_allowed(
                    "NO_PLACE_ON_ROSTER", "You are on this roster already, or it is full."
                )
            return [SignedUp(player)]
        case Roster(), Close(), Clock():
            return [Closed()]
    return Refusal.not_allowed("NOT_FOR_ROSTERS", "That cannot be done to this roster.")


def evolve(roster, events, actor, at):
    for event in events:
        match event:
            case Opened(places, seconds):
                roster = Roster(places, at, at + timedelta(seconds=seconds))
            case SignedUp(player):
                roster = replace(roster, players=(*roster.players, player))
            case Closed():
                roster = replace(roster, closes_at=None)
    return roster


ROSTER = Aggregate(
    stream_type="roster",
    event_types=(Opened, SignedUp, Closed),
    decode=json.Decoder(tuple[Opened | SignedUp | Closed, ...]).decode,
    evolve=evolve,
)
