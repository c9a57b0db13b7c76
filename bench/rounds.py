"""Which server is started when, and what is measured on it."""

from collections.abc import Callable, Collection, Coroutine, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeAlias

import click
import uvloop

from bench import filling, statements
from bench.contender import Contender, Running
from bench.load import Load
from bench.measures import evening, fanout, floors, idle, memory, moves, startup
from bench.peer.server import Peer
from bench.report import Figures, Report
from bench.storage import Storage, fetch_value, shared_servers
from bench.tablee import limits
from bench.tablee.server import Tablee
from bench.tablee.tables import HttpTable, MayageTable

Measure: TypeAlias = Callable[[Running, Storage, Load], Coroutine[Any, Any, Figures]]
Entrant: TypeAlias = Callable[[Storage], Contender]


def _for_closed_loops(**options: Any) -> Entrant:
    return lambda storage: Tablee(storage.urls | limits.RAISED_FOR_CLOSED_LOOPS, **options)


CONTENDERS: dict[str, Entrant] = {
    "tablee": _for_closed_loops(),
    "peer": lambda storage: Peer(storage.database_url),
    "peer-in-memory": lambda _: Peer(None),
}
_AT_A_HUMAN_PACE: dict[str, Entrant] = CONTENDERS | {"tablee": lambda storage: Tablee(storage.urls)}
_WAYS_TO_MOVE: dict[str, Entrant] = {
    "socket": _for_closed_loops(),
    "limits-off": lambda storage: Tablee(storage.urls | limits.OFF),
    "http": _for_closed_loops(game=HttpTable),
}
# The measures of one group share a server. Those of memory need one that has done nothing else.
_GROUPS: Sequence[Mapping[str, Measure]] = (
    {"moves": moves.closed_loop, "p99": moves.open_loop, "fanout": fanout.measure},
    {"memory": memory.idle},
)
SIDE_BY_SIDE = ("moves", "evening", "p99", "fanout", "memory", "held")
MEASURES = (*SIDE_BY_SIDE, "growth", "idle", "cost", "replicas", "mayage", "floors", "startup")

EVENTS_PER_ORIGINAL = 10_000  # of the small log, for each game of a kind that is really played


@dataclass
class Rounds:
    """Contenders take turns within a round, so that a change in the machine touches them all."""

    empty: Storage
    load: Load
    measures: Collection[str]
    contenders: Sequence[str]
    report: Report
    _began: float = field(default_factory=monotonic)

    def run(self, rounds: int) -> None:
        """In order of importance, as a slow machine may run out of time."""
        with ExitStack() as kept:
            logs = dict(self._filled_logs(kept)) if "growth" in self.measures else {}
            self._round(0, logs)
            self._evening()
            self._idle()
            self._floors()
            self.report.has_every_target = True
            for number in range(1, rounds):
                self._round(number, logs)
        if rounds == 2:  # one stall decides a p99, and the median of two would keep half of it
            for name in self._entered_in(rounds):
                self._on_new_server(name, CONTENDERS[name], {"p99": moves.open_loop})
        self._without_targets()

    def _round(self, number: int, logs: Mapping[str, tuple[Storage, Figures]]) -> None:
        self._say(f"Round {number + 1}")
        for group in _GROUPS:
            for name in self._entered_in(number):
                self._on_new_server(name, CONTENDERS[name], group)
        for name in _rotated(list(logs), number):
            log, figures = logs[name]
            self._on_new_server(name, CONTENDERS["tablee"], {"growth": moves.closed_loop}, log)
            self.report.add("growth", name, figures)
        for name in _rotated(list(_WAYS_TO_MOVE), number):
            self._on_new_server(name, _WAYS_TO_MOVE[name], {"cost": moves.bare_moves})

    def _entered_in(self, number: int) -> list[str]:
        """No target depends on the in-memory store, so one round of it will do."""
        names = [name for name in self.contenders if not number or name != "peer-in-memory"]
        return _rotated(names, number)

    def _evening(self) -> None:
        for name in self.contenders:
            self._on_new_server(name, _AT_A_HUMAN_PACE[name], {"evening": evening.measure})

    def _idle(self) -> None:
        if "idle" not in self.measures:
            return
        with (
            shared_servers(statements.POSTGRES_SETTINGS) as storage,
            Tablee(storage.urls).run() as server,
        ):
            self._say(f"idle: tablee, pid {server.processes[0].pid}")
            self.report.add("idle", "tablee", uvloop.run(idle.measure(server, storage, self.load)))

    def _floors(self) -> None:
        if "floors" in self.measures:
            self._say("floors")
            self.report.add("floors", "pgbench", floors.append(self.empty, self.load))
            self.report.add("floors", "bare-asgi", floors.broadcast(self.empty, self.load))

    def _without_targets(self) -> None:
        two_replicas, mayage = _for_closed_loops(replicas=2), _for_closed_loops(game=MayageTable)
        self._on_new_server("two-replicas", two_replicas, {"replicas": moves.closed_loop})
        self._on_new_server("tablee", mayage, {"mayage": moves.closed_loop})
        if "startup" in self.measures:
            self._say("startup")
            self.report.add("startup", "tablee", startup.measure())
        for name in self.contenders:
            if name != "peer-in-memory":
                self._on_new_server(name, CONTENDERS[name], {"held": memory.held})

    def _on_new_server(
        self, name: str, entrant: Entrant, group: Mapping[str, Measure], log: Storage | None = None
    ) -> None:
        if not (wanted := [measure for measure in group if measure in self.measures]):
            return
        with (log or self.empty).copy() as storage, entrant(storage).run() as server:
            pids = " ".join(str(process.pid) for process in server.processes)
            for measure in wanted:
                self._say(f"{measure}: {name}, pid {pids}")
                figures = uvloop.run(group[measure](server, storage, self.load))
                self.report.add(measure, name, figures)

    def _filled_logs(self, kept: ExitStack) -> Iterator[tuple[str, tuple[Storage, Figures]]]:
        sizes = {"small-log": self.load.small_log_events, "large-log": self.load.large_log_events}
        storage = self.empty
        for name, size in sizes.items():
            self._say(f"Filling a log with {size:,} events")
            is_first, storage = storage is self.empty, kept.enter_context(storage.copy())
            if is_first:
                filling.play_originals(storage, max(1, size // EVENTS_PER_ORIGINAL))
            events = filling.grow(storage, size).events
            filling.run_tablee(storage, "rebuild")  # or the server would fold the log meanwhile
            fetch_value(storage.database_url, "VACUUM ANALYZE")
            yield name, (storage, {"events_stored": events})

    def _say(self, news: str) -> None:
        click.echo(f"{monotonic() - self._began:4.0f} s  {news}", err=True)


def _rotated(names: Sequence[str], steps: int) -> list[str]:
    """So that nobody is always first."""
    return [names[(place + steps) % len(names)] for place in range(len(names))]
