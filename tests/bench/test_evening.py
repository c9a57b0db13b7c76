"""The search for the most tables, and the evening that each of its trials plays."""

from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from bench.capacity import Trial, most_held, next_size
from bench.load import QUICK
from bench.measures import evening
from bench.tablee.server import RunningTablee

MOST = 3000


def search(capacity, power=1, stalls_at=None):
    """Against a server whose load is its tables to that power, and which fills a core."""
    trials, size = [], 20
    while size:
        stalls = len(trials) == stalls_at
        share = min(1, (size / max(capacity, 1)) ** power)
        trials.append(Trial(size, size <= capacity and not stalls, share))
        size = next_size(trials, MOST)
    return trials


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("capacity", [0, 7, 20, 45, 333, 1900, 2999])
def test_the_search_ends_within_a_tenth_of_the_capacity_in_few_trials(capacity, power):
    trials = search(capacity, power)

    assert capacity / 1.1 <= most_held(trials) <= capacity
    assert len(trials) <= 12
    assert max(trial.tables for trial in trials) <= max(20, 1.3 * capacity)


def test_the_search_stops_at_the_most_tables_allowed():
    assert most_held(search(capacity=10 * MOST)) == MOST


def test_one_stall_of_an_idle_server_does_not_lower_the_result():
    assert most_held(search(1900, stalls_at=1)) == most_held(search(1900))


def test_the_generator_is_blamed_only_if_it_sent_the_moves_late():
    assert evening.is_the_generators_fault({"p99_ms": 150, "generator_late_p99_ms": 120})
    assert not evening.is_the_generators_fault({"p99_ms": 150, "generator_late_p99_ms": 4})


async def test_a_watcher_follows_its_table_from_game_to_game(server, monkeypatch):
    monkeypatch.setattr(evening, "MOST_P99_MS", float("inf"))
    load = replace(QUICK, moves_in_a_game=1, seconds_between_moves=0.01)
    stores = SimpleNamespace(postgres=psutil.Process(), redis=psutil.Process())

    figures = await evening.measure(RunningTablee([], [server.ws_url]), stores, load)

    assert (figures["tables"], figures["trials"], figures["search_cut_short"]) == (3, 2, 1)
    assert figures["moves"] == figures["games_replaced"] == 3 * load.moves_in_a_trial
