"""`tablee simulate --policy`."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from api.cli.simulate import SIMULATIONS, lineup_for
from domain.actors import BotLevel
from services.simulation.bot_games import play, starter_of
from services.simulation.policy import Policy, PolicyError
from tests.support.servers import TABLEE, environment_with

EXAMPLE = Path(__file__).parents[3] / "examples" / "policy.py"
RANDOM = """
seen = []
def choose(view, moves, random):
    seen.append(view)
    return random.choice(moves)
"""


@pytest.fixture
def policy_of(tmp_path):
    def policy_of(source, name="mine.py"):
        (tmp_path / name).write_text(source)
        return Policy(tmp_path / name, "choose")

    return policy_of


def lineup_with(policy, game="labyrinth", seats=2):
    return replace(lineup_for(game, (BotLevel.HARD,) * seats), policy=policy)


def run(*options):
    command = [TABLEE, "simulate", *map(str, options)]
    return subprocess.run(command, env=environment_with(), capture_output=True, text=True)


def test_the_example_beats_a_middling_bot_and_its_rate_has_an_interval():
    done = run("--policy", f"{EXAMPLE}:greedy", "--seats", "medium", "--games", 20, "--json")

    balance = json.loads(done.stdout)
    (low, high), score = balance["score_interval"][0], balance["score"][0]
    assert (done.stderr, len(balance["score"])) == ("", 2)
    assert 0.5 < low < score <= high


@pytest.mark.parametrize("game", SIMULATIONS)
def test_it_plays_its_own_seat_and_takes_each_place_in_turn(policy_of, game):
    policy = policy_of(RANDOM)
    seen, places = policy.load().__globals__["seen"], Counter()

    for number in range(3):
        seen.clear()
        played = play(lineup_with(policy, game, seats=3), number)

        assert {view.turns.current for view in seen} == {played.entrants[0]}
        places[played.entrants.index(starter_of(played.table))] += 1
    assert places == {0: 1, 1: 1, 2: 1}


def test_it_sees_its_own_target_and_no_other_token_to_come(policy_of):
    policy = policy_of(RANDOM)

    played = play(lineup_with(policy, "labyrinth-expert"), 0)

    for view in policy.load().__globals__["seen"]:
        own, rivals = (view.quests[color].tokens for color in played.entrants)
        assert own[0] is not None
        assert {*own[1:], *rivals} <= {None}


def test_the_seed_fixes_its_games_and_changing_its_view_changes_nothing(policy_of):
    meddler = RANDOM.replace("seen.append(view)", "view.pawns.clear()")

    games = [
        play(lineup_with(policy_of(source, name)), 0).table
        for source, name in [(RANDOM, "fair.py"), (meddler, "meddler.py")]
    ]

    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", r"failed in game 1, at event \d+: ZeroDivisionError.*mine.py, line 2"),
        ("raise SystemExit(0)", "failed in game 1.*SystemExit"),
        ("pass", r"returned None in game 1.*not a legal move.*such as InsertTile"),
        ("return type(moves[0])(moves[0].arrow, 9)", "returned InsertTile.*9.*not a legal move"),
        ("moves.append(7); return 7", "returned 7"),
        ("return (", "Cannot load.*SyntaxError.*line 2"),
    ],
)
def test_a_fault_says_what_went_wrong_and_where(policy_of, body, said):
    policy = policy_of(f"def choose(view, moves, random):\n    {body}\n")

    with pytest.raises(PolicyError, match=said):
        play(lineup_with(policy), 0)


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--policy {}", "like mine.py:choose"),
        ("--policy {}.txt:choose", "There is no file"),
        ("--policy {}:other", "no function named other"),
        ("--policy {}:choose --store", "Leave out --store"),
        ("--seats easy,easy,easy,easy --policy {}:choose", "is not 1 to 3"),
        ("--policy {}:choose --games 400", "choose failed in game 1,"),
    ],
)
def test_the_command_names_a_fault_in_one_line(policy_of, options, named):
    policy = policy_of("def choose(view, moves, random):\n    return moves[99]\n")

    done = run(*options.format(policy.file).split())

    (line,) = done.stderr.splitlines()
    assert (done.returncode != 0, done.stdout, named in line) == (True, "", True), line
