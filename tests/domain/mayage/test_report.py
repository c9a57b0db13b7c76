"""Which settled cards count for a seat."""

from domain.actors import BotLevel, bot_player
from domain.encoding import decode_events
from domain.mayage.moves import AttemptCard, Judge
from domain.mayage.report import answers
from domain.table.events import BotTookOver
from tests.domain.mayage.trips import GAME_MASTER, JUDGED, RIGHT, Trip, card, pack_of
from tests.domain.sitting import RED, YELLOW


def outcomes(game):
    commands = map(decode_events, game.stored)
    return [(it.color, it.outcome) for it in answers(game.table.options, commands, game.material)]


def test_the_tries_of_a_bot_that_took_over_are_left_out():
    game, bot = Trip.begun(), bot_player(BotLevel.EASY, YELLOW)
    game.win_umbrellas(YELLOW)
    game.record([BotTookOver(YELLOW, bot, BotLevel.EASY)])
    game.visit_red()
    game.do(bot, AttemptCard(2, YELLOW, succeeds=False))
    game.answer(RED, RIGHT)

    assert outcomes(game) == [(RED, "FAILED"), (YELLOW, "PASSED"), (RED, "PASSED")]


def test_a_card_to_perform_is_passed_or_failed_without_an_answer():
    game = Trip.begun(JUDGED, pack=pack_of(card(performed=True)))
    game.visit_red()
    game.do(GAME_MASTER, Judge(1, (RED,)))

    assert outcomes(game) == [(RED, "PASSED"), (YELLOW, "FAILED")]
