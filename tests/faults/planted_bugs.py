"""Runs on replicas that have the bugs of `planting/`. Each must be caught.

It is slow, so its name keeps it out of `scripts/test`: `.ci/run` gives pytest its path.
"""

import json
import os
import re
from typing import NamedTuple

import pytest

from faults.checks.violation import Kind
from tests.faults.runs import ROOT, running
from tests.support.servers import enterable_folder

OPTIONS = "--json --seconds 4 --games 16 --think 200 --patience 6 --fault client_answers_dropped"

# By bug: what its own check says, of the kind of table that it is confined to.
SIGNS = {
    "a command is not written": r"lost: .*\(private Labyrinth against a bot\): leaveGame was ack",
    "a retry makes another game": r"twice: one command is both version 2 of game \S+ and version 2",
    "a legal roll is refused": r"failed: .*\(Mayage for two.*\): rollDie .* refused WRONG_PHASE",
    "an event is skipped": r"misdelivered: .*\(Labyrinth on a short.* version 4 after version 2",
    "an event is repeated": r"misdelivered: .*\(rated Mayage.* version 3 after version 3",
    "an event is altered": r"misdelivered: .*\(private Mayage.* an event 3 that is not the log's",
    "the seed is shown": r"leaked: .*\(rated expert Labyrinth\): a spectator was shown the seed",
    "a target is shown": r"leaked: .*\(rated expert Labyrinth\): RED was shown YELLOW's target",
    "a stack is shown": r"leaked: .*\(rated expert Labyrinth\): RED was shown RED's stack",
    "a solution is shown": r"leaked: .*\(Mayage for two.*\): a spectator was shown a solution",
    "a private game is open": r"leaked: .*\(private Mayage.* was shown a private game",
    "a token is logged": r"leaked: replica-\d.log holds a token",
    "a bot never moves": r"stuck: .*\(expert Labyrinth against a bot\): nothing followed",
    "a projection misses an event": r"unverified: Projection game_list differs from a fresh fold",
    "a replica crashes": r"crashed: replica \d ended with status 3 after SIGTERM",
}

LATENT_OPTIONS = "--json --seconds 1 --games 16 --think 200 --patience 3 --only-games"
# By the fault that brings the bug out.
LATENT_SIGNS = {
    "postgres_failed_over": [r"misdelivered: .* got an event \d+ that is not the log's"],
    "replica_clock_wrong": [r"mistimed: "],
    "postgres_clock_wrong": [r"mistimed: "],
    "rolling_upgrade": [r"misdelivered: .* turned away .*: close code 4403"],
    "client_flood": [r"unlimited: a flood had 250 requests accepted", r"throttled: "],
}

ORGANIZERS_OPTIONS = "--json --seconds 5 --games 2 --think 200 --patience 4 --fault redis_flushed"
ORGANIZERS_SIGNS = {
    "a lesson's table opens twice": r"misdealt: lesson .* 2 tables opened for 1 dealt",
    "a tournament's table opens twice": r"misdealt: tournament .* tables opened for \d dealt",
    "a table outlives its lesson": r"undirected: lesson .* it has ended, and game \S+ has not",
    "a pause does not reach the tables": r"undirected: lesson .* did not pause",
    "progress counts a game twice": r"miscounted: class .* and the devices counted",
    "the feed repeats an entry": r"misdelivered: the feed repeated the end of game",
}


class Ending(NamedTuple):
    status: int
    output: str
    violations: list[str]


def run_with_bugs(options, **variables):
    path = os.pathsep.join([str(ROOT / "tests/faults/planting"), str(ROOT)])
    with (
        enterable_folder() as folder,
        running(folder, *options.split(), PYTHONPATH=path, **variables) as run,
    ):
        output, errors = run.communicate()
        lists = list(folder.glob("*/violations.txt"))
        assert lists, errors
        return Ending(run.returncode, output, lists[0].read_text().splitlines())


@pytest.fixture(scope="module")
def ending():
    return run_with_bugs(OPTIONS)


@pytest.fixture(scope="module")
def organizers_ending():
    return run_with_bugs(ORGANIZERS_OPTIONS, PLANTED_IN_ORGANIZERS="yes")


@pytest.mark.parametrize("bug", ORGANIZERS_SIGNS)
def test_a_bug_of_lessons_tournaments_or_the_feed_is_caught(organizers_ending, bug):
    violations = organizers_ending.violations
    assert any(re.match(ORGANIZERS_SIGNS[bug], line) for line in violations), violations


@pytest.mark.parametrize("fault", LATENT_SIGNS)
def test_a_bug_that_needs_a_fault_is_caught_under_it(fault):
    ending = run_with_bugs(f"{LATENT_OPTIONS} --fault {fault}", PLANTED_FOR=fault)
    assert ending.status == 1
    for sign in LATENT_SIGNS[fault]:
        assert any(re.match(sign, line) for line in ending.violations), ending.violations


@pytest.mark.parametrize("bug", SIGNS)
def test_the_bug_is_caught_by_its_own_check(ending, bug):
    assert any(re.match(SIGNS[bug], line) for line in ending.violations), ending.violations


def test_no_bug_has_fallen_behind_the_method_that_it_replaces(ending):
    assert not [line for line in ending.violations if "INTERNAL_ERROR" in line]


def test_the_run_fails_and_its_only_line_counts_every_kind_of_violation(ending):
    figures = json.loads(ending.output)
    assert ending.status == 1
    assert figures["violations"] == len(ending.violations)
    of_other_runs = (*LATENT_SIGNS.values(), ORGANIZERS_SIGNS.values())
    others = {sign.partition(":")[0] for signs in of_other_runs for sign in signs}
    assert set(figures["violations_by_kind"]) | others == set(Kind)
    assert set(figures["violations_by_kind"]) == {sign.partition(":")[0] for sign in SIGNS.values()}
    assert figures["commands"] > 0
    assert figures["faults"] > 0
