"""Looking back on one game: the review, the host's report and the log's download."""

import base64
import csv
import io
import json
from collections import Counter

import pytest

from domain.labyrinth.board import Arrow, Cell, Edge
from domain.labyrinth.events import PawnMoved, TileInserted, TokenWon
from domain.labyrinth.rules import InsertTile, MovePawn
from domain.refusals import Refusal
from domain.table.decide import decide
from domain.table.evolve import fold
from services.runtime.spreadsheets import spreadsheet
from tests.services.analytics.past import NICKNAME, OWN_PROMPT, OWN_SKILL, TYPED
from tests.services.analytics.recount import raw_games, tries_in

REVIEW = """query ($id: ID!) { labyrinthReview(gameId: $id) {
    turn version color target { number } arrow quarterTurns path { row column }
} }"""
REPORT = """query ($id: ID!) { hostReport(gameId: $id) {
    results { color skill tried passed }
    missed { color timedOut card { draw skill solution } }
    csv { name base64 }
} }"""


def scores(events):
    return any(isinstance(e, TokenWon) or getattr(e, "homecoming", False) for e in events)


def wins_by(table, insertion, cells):
    """Asks the rules themselves."""
    player = table.seat(table.play.turns.current).player
    inserted = decide(table, insertion, player)
    if isinstance(inserted, Refusal):
        return False
    after = fold(table, inserted)
    moves = (decide(after, MovePawn(cell), player) for cell in cells)
    return any(not isinstance(moved, Refusal) and scores(moved) for moved in moves)


def could_score(table):
    cells = [Cell(row, column) for row in range(5) for column in range(5)]
    arrows = table.play.board.arrows
    return any(wins_by(table, InsertTile(a, turns), cells) for a in arrows for turns in range(4))


@pytest.mark.parametrize("name", ["slow", "expert"])
async def test_a_review_lists_exactly_the_missed_turns_each_with_a_move_that_wins(
    past, people, name
):
    game, missed, turn = past.games[name], {}, 0
    for (_, before), (commit, _) in zip(game.steps, game.steps[1:], strict=False):
        if any(isinstance(event, TileInserted) for event in commit.events):
            turn, begun = turn + 1, before
        has_moved = any(isinstance(event, PawnMoved) for event in commit.events)
        if has_moved and not scores(commit.events) and could_score(begun):
            missed[turn] = begun

    review = (await people[-1].data(REVIEW, id=game.game_id))["labyrinthReview"]

    assert [chance["turn"] for chance in review] == list(missed) != []
    for chance in review:
        table, (edge, lane) = missed[chance["turn"]], chance["arrow"].split("_")
        assert (chance["version"], chance["color"]) == (table.version, table.play.turns.current)
        insertion = InsertTile(Arrow(Edge(edge), int(lane)), chance["quarterTurns"])
        assert wins_by(table, insertion, [Cell(**chance["path"][-1])])


async def test_there_is_no_review_of_a_running_game_nor_of_a_private_one_for_a_stranger(
    past, people
):
    ann, _, cleo, _ = people

    running = await ann.request(REVIEW, id=past.games["running"].game_id)

    assert running["errors"][0]["extensions"]["code"] == "WRONG_PHASE"
    for viewer, name, review in [(ann, "tied", []), (cleo, "tied", None), (ann, "quiz", None)]:
        assert await viewer.data(REVIEW, id=past.games[name].game_id) == {"labyrinthReview": review}


@pytest.mark.parametrize(("name", "host"), [("lesson", 0), ("mastered", 2)])
async def test_a_hosts_report_equals_a_count_over_the_raw_events(past, people, log, name, host):
    game = past.games[name]
    tried, missed = Counter(), set()
    events = (await raw_games(log))[game.game_id]
    answered = {(it.color, it.card["draw"]) for it in events if it.type == "CardAnswered"}
    for color, by, card, passed in tries_in(events):
        written = next(c for c in game.pack.deck(card["deck"]) if c.key == card["key"])
        skill, was_awaited = written.skill, by != "clock" and not written.needs_game_master
        if was_awaited and not passed and (color, card["draw"]) not in answered:
            continue
        tried[color, skill] += 1
        missed |= set() if passed else {(color, skill, card["draw"], by == "clock")}

    report = (await people[host].data(REPORT, id=game.game_id))["hostReport"]

    rows = {(row["color"], row["skill"]): row for row in report["results"]}
    assert {key: row["tried"] for key, row in rows.items()} == tried
    failed = Counter(miss[:2] for miss in missed)
    assert all(row["passed"] == tried[key] - failed[key] for key, row in rows.items())
    assert missed == {
        (miss["color"], miss["card"]["skill"], miss["card"]["draw"], miss["timedOut"])
        for miss in report["missed"]
    }
    assert missed


async def test_the_reports_file_suits_a_french_spreadsheet_and_holds_no_formula(past, people):
    report = (await people[0].data(REPORT, id=past.games["lesson"].game_id))["hostReport"]

    content = base64.b64decode(report["csv"]["base64"])

    assert content.startswith("\ufeffCouleur;Joueur;Compétence;".encode())
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))
    own = next(r for r in report["results"] if (r["color"], r["skill"]) == ("YELLOW", OWN_SKILL))
    missed = "'" + " | ".join([OWN_PROMPT] * (own["tried"] - own["passed"]))
    counts = [str(own["tried"]), str(own["passed"])]
    assert ["Jaune", f"'{NICKNAME}", f"'{OWN_SKILL}", *counts, missed] in rows
    assert len(rows) == 1 + len(report["results"])
    assert spreadsheet([["+1", "a-b", -1]], "en") == "\ufeff'+1,a-b,-1\r\n".encode()


async def test_only_the_host_of_a_private_game_reads_its_report(past, people):
    ann, bob, cleo, anybody = people

    for viewer, name, codes in [
        (bob, "lesson", ["NOT_ALLOWED"]),
        (ann, "quiz", ["NOT_ALLOWED"]),
        (cleo, "lesson", []),
        (anybody, "lesson", []),
    ]:
        answer = await viewer.request(REPORT, id=past.games[name].game_id)

        assert answer["data"] == {"hostReport": None}
        assert [error["extensions"]["code"] for error in answer.get("errors", [])] == codes


async def test_an_ended_games_log_is_downloaded_as_its_reader_may_see_it(past, people, http):
    async def download(viewer, name):
        game_id = past.games[name].game_id if name in past.games else name
        headers = {"Authorization": f"Bearer {viewer.token}"} if viewer.token else {}
        return await http.get(f"{past.server.address}games/{game_id}/log.ndjson", headers=headers)

    ann, _, cleo, anybody = people

    for viewer, name, choosers in [(anybody, "quiz", set()), (ann, "lesson", {"RED"})]:
        response = await download(viewer, name)

        events = list(map(json.loads, response.text.splitlines()))
        assert [each["version"] for each in events] == [*range(1, past.games[name].version + 1)]
        assert events[-1]["type"] == "GameFinished"
        answers = [each["data"] for each in events if each["type"] == "CardAnswered"]
        assert {a["color"] for a in answers if a["typed"] or a["choice"] is not None} == choosers
        assert not any(text in response.text for text in TYPED)
        assert "attachment" in response.headers["content-disposition"]
    for viewer, name, status in [(ann, "running", 409), (cleo, "lesson", 404), (ann, "x", 404)]:
        assert (await download(viewer, name)).status_code == status
