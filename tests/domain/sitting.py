"""Plays any game through the table, and passes every event through the stored encoding."""

from datetime import UTC, datetime, timedelta

import msgspec

from domain.actors import Clock, Person, PlayerId
from domain.colors import CLOCKWISE
from domain.encoding import decode_events
from domain.game import Kit
from domain.refusals import Refusal
from domain.table.commands import Create, Join, Start
from domain.table.creation import Material, decide_create
from domain.table.decide import decide
from domain.table.events import GameStarted, MaterialPin
from domain.table.evolve import fold
from domain.table.timeouts import decide_timeout
from domain.table.timing import after_command
from domain.table.view import Viewpoint

RED, YELLOW, GREEN, BLUE = CLOCKWISE
ANN, BOB, CLEO, DAN, EVE = map(PlayerId, ("ann", "bob", "cleo", "dan", "eve"))
PLAYER_AT = {RED: ANN, YELLOW: BOB, GREEN: CLEO, BLUE: DAN}
SPECTATOR = None
SEED = bytes(range(32))
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


class Sitting:
    def __init__(self, first_events, material=None):
        self.material = material
        self.decided = []  # every event, as it was before storage
        self.stored = []  # each command's events, as bytes
        self.tables = []  # as each command left it
        self.record(first_events)

    @classmethod
    def created(cls, options, seed=SEED, material=None, **terms):
        """Ann is the host."""
        return cls(_accepted(_create(options, seed, material, terms)), material)

    @classmethod
    def seated(cls, options, colors=(RED, YELLOW), **terms):
        """Each colour is taken by its player in `PLAYER_AT`."""
        sitting = cls.created(options, sit=False, **terms)
        for color in colors:
            sitting.do(PLAYER_AT[color], Join(color))
        return sitting

    @property
    def table(self):
        return self.tables[-1]

    @property
    def play(self):
        return self.table.play

    @property
    def events(self):
        return [event for stored in self.stored for event in decode_events(stored)]

    @property
    def legal_moves(self):
        return self.table.rules.legal_moves(self.play)

    @property
    def player_in_turn(self):
        color = self.table.waiting_for[0]
        return next(seat.player for seat in self.table.seats if seat.color == color)

    def start(self, first=None):
        self.do(self.table.host, Start(first))
        return self

    def start_with(self, opening):
        """Puts this opening in the place of a dealt one. What follows a start then follows."""
        self.record([GameStarted(opening)])
        while events := self.table.rules.follow_up(self.play, Kit(self.table.dice, self.material)):
            self.record(events)
        return self

    def ask(self, player, command):
        """The events or the refusal that a command would get. Changes nothing."""
        return decide(self.table, command, player, self.material)

    def do(self, player, command):
        """A command that must be accepted. Returns its events."""
        return self.record(_accepted(self.ask(player, command)))

    def move(self, move):
        return self.do(self.player_in_turn, move)

    def refusal(self, player, command):
        """The code of a command that must be refused."""
        return _code_of(self.ask(player, command))

    def time_out(self):
        return self.record(decide_timeout(self.table, self.material))

    def record(self, events):
        self.decided += events
        self.stored.append(msgspec.json.encode(events))
        read_back = list(decode_events(self.stored[-1]))
        self.tables.append(self.folded(self.table if self.tables else None, read_back))
        return read_back

    def folded(self, before, events):
        return fold(before, events)

    def tables_seen_by(self, player):
        """Every past state, and last the present one."""
        return list(map(Viewpoint(self.table, player).table, self.tables))

    def events_seen_by(self, player):
        return list(map(Viewpoint(self.table, player).event, self.events))

    def seen_by(self, player):
        return Viewpoint(self.table, player).table(self.table)


class TimedSitting(Sitting):
    """Folds as the server does, with a time and a sender: clocks run, and absent seats resign."""

    now = NOON
    sender = Clock()

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def do(self, player, command):
        self.sender = Person(player)
        return super().do(player, command)

    def time_out(self):
        self.now, self.sender = self.table.deadline, Clock()
        return super().time_out()

    def folded(self, before, events):
        return after_command(before, events, self.sender, self.now)


def refusal_to_create(options, material=None, **terms):
    return _code_of(_create(options, SEED, material, terms))


def seed_numbered(number):
    return number.to_bytes(len(SEED))


def of_type(event_type, events):
    return [event for event in events if isinstance(event, event_type)]


def _create(options, seed, content, terms):
    material = content and Material(MaterialPin("id", "hash"), content, is_private=False)
    return decide_create(Create(options, **terms), ANN, seed, material)


def _accepted(decision):
    assert not isinstance(decision, Refusal), decision
    return decision


def _code_of(decision):
    assert isinstance(decision, Refusal), decision
    assert decision.message
    return decision.code
