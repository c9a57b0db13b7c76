"""Turns, answers and positions, against what the rules' own states say of eventful games."""

import asyncio
import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from pyarrow import csv, parquet

from domain.actors import BotLevel
from domain.labyrinth.events import TileInserted
from domain.labyrinth.rules import InsertTile, insertions, reachable_after
from domain.labyrinth.tiles import SHAPES
from domain.mayage.drawing import card_of
from domain.mayage.events import CardAnswered
from domain.mayage.options import MayageOptions, UmbrellaAward
from domain.table.commands import End, Leave, Pause, Resume, Start
from infra.migrations import migrate
from infra.postgres.database import connect
from tests.services.analytics.past import EXPERT, FRENCH, MAZE, PRIVATE, UPLOADED, Game, store
from tests.services.analytics.recount import raw_games, tries_in
from tests.services.analytics.test_export import FORMATS, export
from tests.support.logs import new_id
from tests.support.servers import create_database

MOVES = {"TileInserted", "PawnMoved", "DieRolled", "ExplorerWalked"}
VARIANTS = [
    (MAZE, None),
    (EXPERT, None),
    (MayageOptions(), FRENCH),
    (MayageOptions(), UPLOADED),
    (MayageOptions(worlds=("time",)), FRENCH),
    (MayageOptions(game_master=True), FRENCH),
    (MayageOptions(umbrella_award=UmbrellaAward.FIRST_CORRECT), FRENCH),
]


def eventful_game(number):
    """With pauses, timeouts and departures, in turn and out of it."""
    draws, (options, pack) = random.Random(number), VARIANTS[number % len(VARIANTS)]
    host, *guests = (new_id() for _ in range(4))
    takeover = BotLevel.EASY if number % 3 == 0 and not options.check_bot() else None
    terms = {"visibility": PRIVATE, "turn_seconds": 30, "takeover": takeover}
    game = Game(f"2030-01-{number + 1:02}", options, host, *guests, pack=pack, **terms)
    game.hosting(Start()).play(1)
    for _ in range(400 if number < len(VARIANTS) else 100):
        luck = draws.random()
        staying = [seat.player for seat in game.table.staying if seat.player in guests]
        if game.table.has_ended:
            return game
        if luck < (0.08 if game.table.is_paused else 0.02) and staying:
            game.do(draws.choice(staying), Leave())
        elif game.table.is_paused or luck > 0.95:
            game.do(game.table.host, Resume() if game.table.is_paused else Pause())
        elif luck > 0.9 and game.table.deadline:
            game.time_out()
        else:
            game.play(1)
    return game if game.table.has_ended else game.do(game.table.host, End())


@pytest.fixture(scope="module")
def eventful(embedded, tmp_path_factory):
    """The games, their raw events, and a folder with their export in every format."""
    games, folder = [eventful_game(number) for number in range(28)], tmp_path_factory.mktemp("out")

    async def fill():
        async with connect(await create_database(embedded.database_url)) as database:
            await migrate(database)
            await store(database, *games)
            for file_format in FORMATS:
                await export(
                    database, folder / file_format, file_format, positions=True, private_too=True
                )
            return await raw_games(database)

    return games, asyncio.run(fill()), folder


def rows(folder, table, game):
    file = folder / "parquet" / f"{table}.parquet"
    return parquet.read_table(file, filters=[("game_id", "=", game.game_id)]).to_pylist()


def commands_of(game):
    """Each with the tables before and after it, and the seconds of play that led up to it."""
    for (last, before), (commit, after) in pairwise(game.steps):
        if before.play:
            seconds = 0 if before.is_paused else (commit.at - last.at).total_seconds()
            yield before, commit, after, seconds


def turns_of(game):
    turns, waited = {}, Counter()
    for before, commit, after, seconds in commands_of(game):
        play, sender = before.play, type(commit.actor).__name__.lower()
        color, names = play.turns.current, [type(event).__name__ for event in commit.events]
        key = (play.turns.rounds_completed, color)
        waited[key] += 0 if getattr(play, "card", None) else seconds
        if MOVES.intersection(names):
            points = {seat.color: points_of(play, seat.color) for seat in before.staying}
            own = points.pop(color)
            turn = turns.setdefault(
                key,
                {"color": color, "turn": len(turns) + 1, "at": commit.at, "senders": set()}
                | {"score": own, "ahead_by": own - max(points.values()), "outcome": "UNFINISHED"},
            )
            turn["thinking_seconds"] = waited[key]
            turn["senders"].add(sender)
        ends_turn = "PawnMoved" in names or "ChallengeResolved" in names
        if ends_turn or ("ExplorerWalked" in names and "CardDrawn" not in names):
            is_home = getattr(after.play, "first_home", None) == color
            if is_home or points_of(after.play, color) > points_of(play, color):
                turns[key]["outcome"] = "SCORED"
            elif sender == "clock":
                turns[key]["outcome"] = "TIMED_OUT"
            else:
                turns[key]["outcome"] = "FAILED" if "ChallengeResolved" in names else "MOVED"
    for turn in turns.values():
        turn["actor"] = min(turn.pop("senders"), key=["clock", "bot", "person"].index)
    return list(turns.values())


def points_of(play, color):
    return len(
        play.pawns[color].found if hasattr(play, "pawns") else play.explorers[color].suitcase
    )


def test_turns_have_their_order_time_standing_and_outcome(eventful):
    games, _, folder = eventful
    seen = set()

    for game in games:
        expected = turns_of(game)
        found = [{name: row[name] for name in expected[0]} for row in rows(folder, "turns", game)]

        assert found == expected
        seen |= {turn[name] for turn in found for name in ("actor", "outcome")}
    assert len(seen) == 3 + 5


def test_answers_are_the_tries_with_their_time_and_their_cards_own_skill(eventful):
    games, raw, folder = eventful
    words = parquet.read_table(folder / "parquet" / "cards.parquet").to_pylist()
    by_id, borrowed = {card["card_id"]: card for card in words}, 0

    for game in (game for game in games if game.pack):
        elapsed, delays, draws, tables = Counter(), {}, {}, {}
        for before, commit, _, seconds in commands_of(game):
            if drawn := before.play.card:
                draws[drawn.draw], tables[drawn.draw] = drawn, before
                elapsed[drawn.draw] += seconds
                if isinstance(commit.events[0], CardAnswered):
                    delays[drawn.draw, commit.events[0].color] = elapsed[drawn.draw]
        tries = {
            (card["draw"], color): (by, passed)
            for color, by, card, passed in tries_in(raw[game.game_id])
        }
        found = rows(folder, "answers", game)

        assert sorted((row["draw"], row["color"]) for row in found) == sorted(tries)
        for row in found:
            key, drawn = (row["draw"], row["color"]), draws[row["draw"]]
            card, ships = card_of(drawn, game.pack), game.pack is FRENCH.content
            assert (row["passed"], row["thinking_seconds"]) == (tries[key][1], delays.get(key))
            if key in delays or tries[key][0] == "clock":
                assert row["actor"] == tries[key][0]
            else:  # a game master has judged the seat without its answer
                seat = tables[row["draw"]].seat(row["color"])
                assert row["actor"] == ("bot" if seat.is_bot else "person")
            assert (row["deck"], row["drawn_for"]) == (drawn.deck, drawn.drawn_for)
            if ships:
                assert (row["skill"], row["level"]) == (card.skill, card.level)
                assert drawn.numbers or by_id[row["card_id"]]["prompt"] == card.prompt
            else:
                assert (row["skill"], row["level"], row["card_id"]) == (None, None, None)
        for row in rows(folder, "card_results", game):
            assert row["drawn_for"] == draws[row["draw"]].drawn_for
            borrowed += row["drawn_for"] != row["deck"] and row["skill"] is not None
    assert borrowed


def test_cards_are_those_that_ship_and_no_upload(eventful):
    pack, folder = FRENCH.content, eventful[2]
    decks = {world.key: world.cards for world in pack.worlds} | {"umbrella": pack.umbrella}

    found = parquet.read_table(folder / "parquet" / "cards.parquet").to_pylist()

    assert len(found) == len({row["card_id"] for row in found}) == sum(map(len, decks.values()))
    for row in found:
        (card,) = (card for card in decks[row["deck"]] if card.key == row["card"])
        assert (row["prompt"], row["skill"], row["level"]) == (card.prompt, card.skill, card.level)
        assert json.loads(row["choices"] or "[]") == list(getattr(card, "choices", ()))
        if row["kind"] != "TEMPLATE":
            assert (row["kind"], row["solution"]) == (card.kind, next(iter(card.answers), None))


def test_positions_hold_the_board_before_each_insertion_and_what_could_be_reached(eventful):
    games, _, folder = eventful
    kinds = set()

    for game in (game for game in games if not game.pack):
        mazes = {
            version: (before.play, event)
            for before, commit, _, _ in commands_of(game)
            for version, event in enumerate(commit.events, before.version + 1)
            if isinstance(event, TileInserted)
        }
        found, turns = rows(folder, "positions", game), rows(folder, "turns", game)
        walks = {
            (row["color"], row["to_row"], row["to_column"])
            for row in rows(folder, "pawn_moves", game)
        }

        assert [row["version"] for row in found] == list(mazes)
        for row, turn in zip(found, turns, strict=True):
            maze, made = mazes[row["version"]]
            tiles = [*(tile for line in maze.board.rows for tile in line), maze.board.spare]
            tokens, pawn = json.loads(row["tokens"]), maze.pawns[made.color]
            assert [SHAPES[sign] for sign in row["board"] + row["spare"]] == [
                tile.openings for tile in tiles
            ]
            assert tokens == [tile.token for tile in tiles]
            assert (row["pawn_row"], row["pawn_column"]) == pawn.cell
            assert (row["arrow"], row["quarter_turns"]) == (str(made.arrow), made.quarter_turns)
            if row["target"] is not None:
                is_spare = row["target_row"] is None
                place = -1 if is_spare else 5 * row["target_row"] + row["target_column"]
                assert tokens[place] == row["target"] == maze.quest_of(made.color).target
            assert row["in_reach"] == any(opens_way(maze, each) for each in insertions(maze))
            assert row["opened_way"] == opens_way(maze, InsertTile(made.arrow, made.quarter_turns))
            assert (row["turn"], row["reached"]) == (turn["turn"], turn["outcome"] == "SCORED")
            has_walked = (row["color"], row["to_row"], row["to_column"]) in walks
            assert has_walked == (turn["outcome"] != "UNFINISHED")
            kinds.add((row["in_reach"], row["opened_way"], row["reached"]))
    assert len(kinds) == 4


def opens_way(maze, insertion):
    color = maze.turns.current
    board, target = (
        maze.board.pushed(insertion.arrow, insertion.quarter_turns),
        maze.quest_of(color).target,
    )
    cells = reachable_after(maze, insertion)
    if target is None:
        return maze.pawns[color].home in cells
    return any(board[cell].token == target for cell in cells)


def test_positions_are_the_same_in_every_format(eventful):
    folder = eventful[2]
    typed = parquet.read_table(folder / "parquet" / "positions.parquet")
    expected = [
        row | {name: json.loads(row[name]) for name in ("tokens", "pawns")}
        for row in typed.to_pylist()
    ]
    options = csv.ConvertOptions(column_types=typed.schema, strings_can_be_null=True)

    lines = (folder / "ndjson" / "positions.ndjson").read_text().splitlines()

    assert list(map(json.loads, lines)) == expected
    assert csv.read_csv(folder / "csv" / "positions.csv", convert_options=options) == typed
