import asyncio
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bench.failure import Failure
from bench.ratios import RATIOS
from bench.report import CUT_SHORT, Report
from bench.tablee.client import connected
from bench.tablee.pages import browser_at
from bench.tablee.server import RunningTablee

ROOT = Path(__file__).parents[2]
MOST_MOVES_IN_A_GAME = 200 * 2 * 2  # rounds, seats, and halves of a turn

needs_node = pytest.mark.skipif(not shutil.which("npm"), reason="boardgame.io needs Node and npm")


def bench(*options):
    command = [sys.executable, "-m", "bench", "--json", "--quick", "--rounds", "1", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as run:
        try:
            printed, _ = run.communicate()
        finally:
            run.terminate()  # `subprocess.run` would kill it, and leave its servers running
    assert run.returncode == 0
    return json.loads(printed.splitlines()[-1])


@pytest.mark.lengthy
def test_tablee_can_be_measured_alone():
    figures = bench("--contender", "tablee", "--only", "moves", "--only", "fanout")

    assert figures["moves"]["tablee"]["moves"]["median"] >= figures["load"]["games"]
    assert figures["fanout"]["tablee"]["deliveries"]["median"] >= figures["load"]["watchers"]
    assert "moves_ratio" not in figures


@pytest.mark.lengthy
def test_classes_and_a_tournament_are_measured_with_the_web_clients_documents():
    figures = bench("--extra", "classroom", "--extra", "tournament")
    classroom, tournament = figures["classroom"]["tablee"], figures["tournament"]["tablee"]

    assert classroom["tables"]["median"] == 2 * 8
    assert classroom["teachers_updates"]["median"] > 0
    assert classroom["progress_answers"]["median"] >= 24 * 20
    assert tournament["tables"]["median"] == 4
    assert tournament["executions_per_change"]["median"] == 1


@pytest.mark.lengthy
def test_a_run_that_is_out_of_time_still_gives_its_first_round():
    command = [sys.executable, "-m", "bench", "--json", "--quick", "--rounds", "10"]
    alone = ["--contender", "tablee", "--only", "moves"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *alone], cwd=ROOT, **pipes) as run:
        try:
            next(line for line in run.stderr if "Round 2" in line)
            run.send_signal(signal.SIGALRM)
            printed, _ = run.communicate()
        finally:
            run.terminate()

    figures = json.loads(printed.splitlines()[-1])
    assert CUT_SHORT in figures["caveats"]
    assert 1 <= len(figures["moves"]["tablee"]["moves"]["rounds"]) < 10


@needs_node
@pytest.mark.lengthy
@pytest.mark.timeout(900)  # it starts 25 servers, one after another
def test_a_tiny_run_of_everything_ends_with_the_ratios_as_json():
    figures = bench()

    ours, theirs = (figures["moves"][name]["moves_per_second"] for name in ("tablee", "peer"))
    assert figures["moves_ratio"] == ours["median"] / theirs["median"]
    # So few subscribers may add no memory at all, and then there is no ratio.
    # Nor need a busy machine hold any table, or count any processor time for so few moves.
    uncertain = {"memory_ratio", "evening_ratio", "limits_ratio", "http_ratio"}
    assert {ratio.key for ratio in RATIOS} - uncertain <= set(figures)
    assert set(figures["cost"]) == {"socket", "limits-off", "http"}
    assert set(figures["memory"]) == {"tablee", "peer", "peer-in-memory"}
    assert set(figures["evening"]) == {"tablee", "peer", "peer-in-memory"}
    assert "moves_ratio" in figures["over_peer_in_memory"]
    assert figures["idle"]["tablee"]["home_pages"]["median"] == 2 * figures["load"]["idle_games"]
    assert {"held", "mayage", "floors", "startup"} <= set(figures)


def test_a_ratio_is_of_the_medians_and_is_judged_against_its_target():
    report = Report()
    for ours, theirs in ((90, 10), (10, 5), (20, 20)):
        report.add("moves", "tablee", {"moves_per_second": ours})
        report.add("moves", "peer", {"moves_per_second": theirs})

    assert report.summary()["moves_ratio"] == 2
    assert "| 2 (1 to 9) | 5 or more: missed |" in report.markdown()


def test_the_in_memory_store_stands_beside_a_ratio_and_a_count_has_a_target_too():
    report = Report()
    for contender, tables in (("tablee", 600), ("peer", 100), ("peer-in-memory", 1200)):
        report.add("evening", contender, {"tables": tables})
    report.add("idle", "tablee", {"statements_per_second": 51})

    summary = report.summary()
    assert (summary["evening_ratio"], summary["idle_statements"]) == (6, 51)
    assert summary["over_peer_in_memory"] == {"evening_ratio": 0.5}
    assert "| 6 | 2 or more: met | 0.5 |" in report.markdown()
    assert "| 51 | 50 or less: missed |" in report.markdown()


def test_the_report_says_when_the_generator_was_the_limit():
    report = Report()
    report.add("fanout", "tablee", {"generator_cpu_percent": 97})
    report.add("fanout", "peer", {"generator_cpu_percent": 40})

    (caveat,) = report.summary()["caveats"]
    assert caveat.startswith("`fanout`, tablee: the load generator")
    assert report.markdown().endswith(caveat)


async def test_every_page_has_an_address_of_its_own(server):
    async with browser_at(server.ws_url) as one, browser_at(server.ws_url) as other:
        transports = [each.client.socket.transport.underlying_transport for each in (one, other)]
        hosts = {transport.get_extra_info("sockname")[0] for transport in transports}

    assert len(hosts - {"127.0.0.1"}) == 2


async def test_an_error_on_a_page_that_nobody_reads_fails_the_benchmark(server):
    async with connected(server.ws_url) as anybody:
        with pytest.raises(Failure, match="noSuchField"), anybody.unread():  # noqa: PT012
            taken, note = asyncio.Event(), anybody.socket.take
            anybody.socket.take = lambda message: (note(message), taken.set())
            anybody.start("subscription { noSuchField }")
            await taken.wait()


async def test_a_finished_game_is_replaced_and_play_goes_on(server):
    async with RunningTablee([], [server.ws_url]).table(seed=0) as table:
        first = table.game_id
        for _ in range(MOST_MOVES_IN_A_GAME + 1):
            if not table.games_finished:
                await table.move()
        await table.move()

    assert table.games_finished == 1
    assert table.game_id != first


async def test_a_refusal_fails_the_benchmark(server):
    async with connected(server.ws_url) as anybody:
        with pytest.raises(Failure, match="NOT_SIGNED_IN"):
            await anybody.do("createGame", rules={"labyrinth": {}})


async def test_an_error_fails_the_benchmark(server):
    async with connected(server.ws_url) as anybody:
        with pytest.raises(Failure, match="noSuchField"):
            await anybody.ask("{ result: noSuchField }")
