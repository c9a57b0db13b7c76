"""Runs a tournament as the server would, storing and auditing every command."""

from datetime import UTC, datetime, timedelta

from msgspec import json

from domain.actors import Matchmaker, Person
from domain.labyrinth.options import LabyrinthOptions
from domain.refusals import Refusal
from domain.table.events import Terms, Visibility
from domain.table.organized import TableSetup
from domain.tournament import progress
from domain.tournament.audit import audit
from domain.tournament.commands import Join, Start, decide
from domain.tournament.creation import decide_create
from domain.tournament.events import Format, GameScored, Pairing, Plan, TablesPaired
from domain.tournament.evolve import TOURNAMENT
from domain.tournament.progress import Task
from domain.tournament.scoring import standings
from domain.tournament.seating import seat_arena, seat_round

HOST = "host"
OPTIONS = LabyrinthOptions.chosen(expert=False, crossroads=None, allow_reversal=False, theme=None)
NOON = datetime(2027, 3, 6, 12, tzinfo=UTC)


class Hosting:
    def __init__(self, players=(), *, size=2, **plan):
        self.now, self.state, self.scores = NOON, None, {}
        self.blocks, self.absent, self.pairings = {}, set(), []
        setup = TableSetup(OPTIONS, Terms(size, Visibility.PRIVATE, False, 60))
        plan = Plan(Format.ARENA if "minutes" in plan else Format.ROUNDS, **plan)
        self.record(decide_create(plan, setup, HOST, self.now), Person(HOST))
        for player in players:
            self.do(player, Join())

    @classmethod
    def started(cls, players, **options):
        hosting = cls(players, **options)
        hosting.do(HOST, Start())
        hosting.advance()
        return hosting

    def record(self, events, actor=None):
        assert not isinstance(events, Refusal), events
        if events:
            events, actor = TOURNAMENT.decode(json.encode(events)), actor or Matchmaker()
            assert audit(self.state, actor, events, self.now, self.scores).fault is None
            self.state = TOURNAMENT.evolve(self.state, events, actor, self.now)

    def ask(self, player, command):
        return decide(self.state, command, player)

    def do(self, player, command):
        self.record(self.ask(player, command), Person(player))

    def block(self, one, other):
        self.blocks.setdefault(one, set()).add(other)
        self.blocks.setdefault(other, set()).add(one)

    def score(self, table, points, **seats):
        scored = self.scores[table.index] = GameScored(table.index, points, **seats)
        self.record(progress.decide_scores(self.state, [scored]))

    def advance(self, **duration):
        """Does all that is due. The games that it ends are level."""
        self.now += timedelta(**duration)
        while (due := progress.next_due(self.state, self.now)) and due.at <= self.now:
            match due.task:
                case Task.PAIR if not self._pair():
                    return
                case Task.OPEN_TABLES:
                    self.record(progress.decide_opened(self.state, len(self.state.tables)))
                case Task.END_GAMES:
                    for table in self.state.running_tables:
                        self.score(table, (6,) * len(table.entrants))
                case task if task is not Task.PAIR:
                    self.record(progress.decide_due(self.state, task, self.now))

    def _pair(self):
        state = self.state
        if state.is_arena:
            present = {entrant.player for entrant in state.entrants} - self.absent
            seating = seat_arena(state, present, self.blocks, self.now, "seed")
            if not seating.tables:
                return False
        else:
            seating = seat_round(state, self.blocks, "seed")
        tables = tuple(Pairing("game", players) for players in seating.tables)
        paired = TablesPaired(tables, None if state.is_arena else state.round + 1, seating.byes)
        self.pairings.append(paired)
        self.record(progress.decide_pairing(state, paired, self.now))
        return True

    def players_at(self, table):
        return [self.state.entrants[index].player for index in table.entrants]

    @property
    def seated(self):
        return {frozenset(self.players_at(table)) for table in self.state.running_tables}

    @property
    def standings(self):
        return {standing.player: standing for standing in standings(self.state)}

    def finish_game_of(self, winner, **seats):
        table = self.state.tables[self.state.entrant(winner).table]
        self.score(table, tuple(12 * (it == winner) for it in self.players_at(table)), **seats)
