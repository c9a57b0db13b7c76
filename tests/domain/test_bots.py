from statistics import fmean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from api.cli.simulate import SIMULATIONS, lineup_for
from domain import labyrinth, mayage
from domain.actors import BotLevel
from domain.colors import CLOCKWISE
from domain.dice import Dice
from domain.labyrinth.bitboard import Bitboard, place_of, places_of
from domain.labyrinth.board import Cell
from domain.labyrinth.events import TileInserted
from domain.labyrinth.maze import Phase, Quest
from domain.labyrinth.options import LabyrinthOptions
from domain.labyrinth.rules import insertions, reachable_after
from domain.mayage import journey
from domain.mayage.events import Drawn, MayageOpening
from domain.mayage.moves import AttemptCard, Walk
from domain.mayage.options import MayageOptions
from domain.mayage.pack import WORLD_KEYS
from domain.mayage.wheel import WHEEL
from domain.table.bots import bot_move, bot_to_move
from domain.table.commands import Leave
from domain.table.events import FinishReason
from services.simulation.bot_games import play
from tests.domain.sitting import RED, SEED, YELLOW, Sitting, seed_numbered

EASY, MEDIUM, HARD = BotLevel
LABYRINTHS = list(SIMULATIONS)[:2]
DICE = Dice(SEED)

levels = st.sampled_from(BotLevel)
seeds = st.integers(0, 2**32)


def tables_of(game, levels, games):
    """Every table at which a bot had to move."""
    played = (play(lineup_for(game, levels), number) for number in range(games))
    return [command.table for game in played for command in game.commands[:-1]]


def mazes_before_an_insertion(game, games, levels=(HARD, MEDIUM)):
    mazes = (table.play for table in tables_of(game, levels, games))
    return [maze for maze in mazes if maze.phase is Phase.INSERT]


def after(maze, insertion):
    inserted = TileInserted(maze.turns.current, insertion.arrow, insertion.quarter_turns)
    return labyrinth.RULES.evolve(maze, inserted)


def opens_the_way(maze, insertion):
    target, board = maze.quest_of(maze.turns.current).target, after(maze, insertion).board
    return any(board[cell].token == target for cell in reachable_after(maze, insertion))


def can_score(maze):
    return any(opens_the_way(maze, insertion) for insertion in insertions(maze))


def walk_of_a_bot(space, die, *, umbrellas=0, missing=WORLD_KEYS):
    suitcase = tuple(world for world in WORLD_KEYS if world not in missing)
    explorers = {RED: journey.Explorer(space, suitcase, umbrellas)}
    walking = replace(
        journey_at_the_start(), explorers=explorers, phase=journey.Phase.WALK, die=die
    )
    return mayage.bot.bot_move(walking, RED, MEDIUM, DICE)


def journey_at_the_start():
    return mayage.RULES.begin(MayageOptions(), (RED, YELLOW), MayageOpening(WHEEL, 50))


@pytest.mark.parametrize("game", SIMULATIONS)
@settings(max_examples=6)
@given(levels=st.lists(levels, min_size=2, max_size=4), seed=seeds)
def test_bots_alone_play_any_game_out_with_legal_moves(game, levels, seed):
    played = play(lineup_for(game, tuple(levels), seed), 0)  # raises if a move is refused

    assert played.commands[-1].events[-1].reason is FinishReason.PLAYED_OUT


@settings(max_examples=12)
@given(
    options=st.sampled_from(
        [
            LabyrinthOptions.chosen(expert=True),
            LabyrinthOptions.chosen(crossroads=0, allow_reversal=True),
            MayageOptions(),
        ]
    ),
    seed=seeds,
    luck=st.randoms(use_true_random=False),
)
def test_every_level_has_a_legal_move_wherever_random_play_leaves_a_seat(options, seed, luck):
    pack = lineup_for("mayage", ()).material.content if options == MayageOptions() else None
    sitting = Sitting.seated(options, CLOCKWISE, seed=seed_numbered(seed), material=pack).start()

    for step in range(24):
        if step in (9, 18):
            sitting.do(sitting.player_in_turn, Leave())
        table = sitting.table
        seat = table.seat(table.waiting_for[0])
        moves = [bot_move(table, replace(seat, bot_level=level)) for level in BotLevel]
        assert all(isinstance(sitting.ask(seat.player, move), list) for move in moves)
        sitting.move(luck.choice(sitting.legal_moves or moves))


def test_the_sketch_agrees_with_the_board_after_every_insertion():
    for maze in mazes_before_an_insertion("labyrinth", 1):
        bitboard, color = Bitboard.of(maze.board), maze.turns.current
        pawn = place_of(maze.pawns[color].cell, bitboard.size)
        tried = [
            (slide, turns, then)
            for slide in bitboard.allowed_slides(maze.forbidden_arrow)
            for turns, then in bitboard.pushed(slide)
        ]

        for insertion, (slide, turns, then) in zip(insertions(maze), tried, strict=True):
            board = after(maze, insertion).board
            cells = reachable_after(maze, insertion)
            assert (slide.arrow, turns) == (insertion.arrow, insertion.quarter_turns)
            assert then == Bitboard.of(board)
            assert then.reach(slide.pawn_after(pawn)) == sum(place_of(c, 5) for c in cells)
            assert slide.tiles_after(places_of({5, 8}, maze.board)) == places_of({5, 8}, board)


@pytest.mark.parametrize("game", LABYRINTHS)
def test_a_bots_move_does_not_depend_on_the_tokens_that_it_cannot_see(game):
    def with_secrets_reordered(maze, color):
        quests = {}
        for owner, quest in maze.quests.items():
            known = int(owner in (None, color))
            tokens = quest.tokens[:known] + quest.tokens[known:][::-1]
            quests[owner] = Quest(tokens, quest.top_is_turned_up)
        return replace(maze, quests=quests)

    changed = 0
    for table in tables_of(game, (HARD, MEDIUM, HARD), 1):
        seat = bot_to_move(table)
        other = with_secrets_reordered(table.play, seat.color)
        seen = labyrinth.RULES.view_play(table.play, table.party_of(seat.player), table.play)
        changed += other != table.play

        # Even when it is shown the secrets, which the table never does.
        moves = {
            labyrinth.bot.bot_move(maze, seat.color, seat.bot_level, DICE)
            for maze in (seen, table.play, other)
        }
        assert len(moves) == 1
    assert changed > 10


def test_hard_takes_every_target_in_reach_and_otherwise_shuts_the_rival_out_if_it_can():
    def rival_can_score(maze, insertion):
        then = after(maze, insertion)
        return can_score(replace(then, phase=Phase.INSERT, turns=then.turns.passed_on()))

    denials = 0
    for maze in mazes_before_an_insertion("labyrinth", 2, (HARD, HARD)):
        chosen = labyrinth.bot.bot_move(maze, maze.turns.current, HARD, DICE)

        if can_score(maze):
            assert opens_the_way(maze, chosen)
        elif rival_can_score(maze, chosen):
            assert all(rival_can_score(maze, other) for other in insertions(maze))
        else:
            denials += any(rival_can_score(maze, other) for other in insertions(maze))
    assert denials > 1


def test_easy_mostly_misses_and_then_stops_close_to_the_target():
    gaps = []
    for maze in mazes_before_an_insertion("labyrinth", 4):
        color = maze.turns.current
        insertion = labyrinth.bot.bot_move(maze, color, EASY, Dice(seed_numbered(len(gaps))))
        then = after(maze, insertion)
        stop = labyrinth.bot.bot_move(then, color, EASY, DICE).to
        cells = (Cell(row, column) for row in range(5) for column in range(5))
        target = next(c for c in cells if then.board[c].token == maze.quest_of(color).target)
        gaps.append(abs(stop.row - target.row) + abs(stop.column - target.column))

        assert (stop == target) == opens_the_way(maze, insertion)
    misses = [gap for gap in gaps if gap]
    assert 0.6 < len(misses) / len(gaps) < 0.9
    assert median(misses) == 1
    assert max(misses) <= 3


def test_a_mayage_bot_heads_for_the_world_that_it_lacks():
    assert walk_of_a_bot("start", 2, missing=["time"]) == Walk("time-fork")
    assert walk_of_a_bot("start", 6, missing=["time"]) == Walk("time")


def test_a_mayage_bot_spends_an_umbrella_only_to_save_a_roll():
    assert walk_of_a_bot("start", 1, umbrellas=1, missing=["time"]) == Walk("time", True)
    assert walk_of_a_bot("start", 3, umbrellas=1, missing=["time"]) == Walk("time")
    assert not walk_of_a_bot("numbers", 2, umbrellas=1, missing=["time"]).use_umbrella


def test_a_mayage_bot_that_falls_short_of_a_world_stops_on_red_to_roll_again():
    assert walk_of_a_bot("numbers", 2, missing=["shapes", "body"]).destination.endswith("rim-b")


@pytest.mark.parametrize(("level", "rate"), [(EASY, 0.5), (MEDIUM, 0.7), (HARD, 0.9)])
def test_a_mayage_bot_passes_cards_at_the_rate_of_its_level(level, rate):
    start = journey_at_the_start()
    cards = (replace(start, card=Drawn(draw, "time", "key")) for draw in range(1, 1001))

    attempts = [mayage.bot.bot_move(card, RED, level, DICE) for card in cards]

    assert {(type(attempt), attempt.color) for attempt in attempts} == {(AttemptCard, RED)}
    assert fmean(attempt.succeeds for attempt in attempts) == pytest.approx(rate, abs=0.04)


@pytest.mark.parametrize("game", SIMULATIONS)
@pytest.mark.parametrize("levels", [(MEDIUM, EASY), (HARD, MEDIUM)])
def test_each_level_beats_the_one_below(game, levels):
    count = 30 if game == "mayage" else 8
    games = [play(lineup_for(game, levels), number) for number in range(count)]

    assert fmean(game.win_of(game.entrants[0]) for game in games) >= 0.6
