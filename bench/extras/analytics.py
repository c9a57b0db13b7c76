"""Export, rebuild, statistics and storage, on logs of up to 10,000,000 events.

Bots and made-up people play a few hundred games, of which a quarter are rated, and copies of them
are spread over a year. A rate leaves out the command's start-up, which is timed on the empty
database and reported beside it. Memory is the command's own, without Postgres's.
"""

import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median

import httpx

from bench.failure import Failure
from bench.filling import grow, play_originals, run_tablee
from bench.storage import data_folder, shared_servers
from bench.tablee import limits
from bench.tablee.server import Tablee

# Positions are exported at the first size, everything else at the second, and Parquet at the last.
SIZES, QUICK_SIZES = (100_000, 1_000_000, 10_000_000), (5_000, 10_000, 20_000)
GAMES_OF_EACH_KIND, QUICK_GAMES = 99, 9
FORMATS = ("parquet", "ndjson", "csv")
REPEATS = 7

_RATE = "{ trials rate low high }"
_LENGTH = "{ mean median histogram { value games } }"
_BOT = "00000000-0000-4000-8000-000000000011"
_STATISTICS = [
    "games { started finished abandoned }",
    f"turns {_LENGTH} minutes {_LENGTH}",
    f"winsByPosition {{ tableSize position wins {_RATE} }}",
    "labyrinth { arrows { arrow count } cells { cell { row column } count } }",
    f"mayage {{ die {{ faces pValue }} worlds {{ deck success {_RATE} }} }}",
    f"mayage {{ skills {{ skill success {_RATE} }} }}",
    f"mayage {{ cards {{ key success {_RATE} }} }}",
]
_QUERIES = [
    *(f"statistics(filter: $filter) {{ {fields} }}" for fields in _STATISTICS),
    f'playerRecord(playerId: "{_BOT}", filter: $filter) {{ wins {_RATE} rivals {{ ahead }} }}',
]


def measure(quick: bool) -> dict[str, float]:
    small, medium, large = QUICK_SIZES if quick else SIZES
    games = QUICK_GAMES if quick else GAMES_OF_EACH_KIND
    with shared_servers() as storage, data_folder() as folder:
        commands = {f"export_{kind}": _export(kind, folder) for kind in FORMATS}
        commands["export_positions"] = [*_export("parquet", folder), "--positions"]
        commands["rebuild"] = ["rebuild"]
        run_tablee(storage, "rebuild")  # migrates
        idle = {name: run_tablee(storage, *command).seconds for name, command in commands.items()}
        figures = {f"{name}_start_up_s": seconds for name, seconds in idle.items()}
        play_originals(storage, games, rated_games=games)
        for size, names in {
            small: ["export_positions"],
            medium: ["rebuild", *(f"export_{kind}" for kind in FORMATS)],
            large: ["export_parquet"],
        }.items():
            events, stored_bytes = grow(storage, size)
            figures[f"at_{size}_log_events"] = events
            figures[f"at_{size}_stored_per_event_bytes"] = stored_bytes / events
            if "rebuild" not in names:  # a server would have kept them up to date
                run_tablee(storage, "rebuild", "ratings")
            for name in names:
                run = run_tablee(storage, *commands[name])
                working = max(run.seconds - idle[name], 0.01)
                figures[f"at_{size}_{name}_s"] = run.seconds
                figures[f"at_{size}_{name}_events_per_s"] = events / working
                figures[f"at_{size}_{name}_peak_mb"] = run.peak_mb
            if "rebuild" in names:
                figures[f"at_{size}_slowest_statistic_ms"] = _slowest_statistic(storage.urls) * 1000
    return figures


def _export(file_format: str, folder: Path) -> list[str]:
    return ["export", "--format", file_format, "--out", str(folder / file_format)]


def _slowest_statistic(urls: Mapping[str, str]) -> float:
    """The median time over HTTP of the slowest query, for all time or for ragged months."""
    day = time.strftime("%Y-%m-{}", time.gmtime(time.time() - 330 * 24 * 3600))
    ragged = {"since": day.format("02"), "until": time.strftime("%Y-%m-27", time.gmtime())}
    with (
        Tablee({**urls, **limits.OFF}).run() as server,
        httpx.Client(trust_env=False) as http,
    ):

        def seconds(query: str, days: Mapping[str, str]) -> float:
            body = {
                "query": f"query ($filter: StatisticsFilter) {{ {query} }}",
                "variables": {"filter": {"includeSimulated": True, **days}},
            }
            began = time.perf_counter()
            answer = http.post(server.url.replace("ws", "http", 1), json=body).json()
            if "errors" in answer:
                raise Failure(f"A statistic failed: {answer['errors']}")
            return time.perf_counter() - began

        return max(
            median(seconds(query, days) for _ in range(REPEATS))
            for query in _QUERIES
            for days in ({}, ragged)
        )
