"""What a lesson may be opened with (C5)."""

from domain.game import Options
from domain.lesson.events import Choices
from domain.lesson.limits import MAX_MINUTES
from domain.refusals import Refusal
from domain.registry import game_of


def check_choices(options: Options, choices: Choices) -> Refusal | None:
    game = game_of(options)
    if choices.minutes is not None and not 1 <= choices.minutes <= MAX_MINUTES:
        return Refusal.invalid(
            "OUT_OF_RANGE", f"Set minutes from 1 to {MAX_MINUTES}, or leave it out."
        )
    if options.check_extra_seat() or game.check_server_bot(options):
        return Refusal.invalid(
            "NOT_FOR_LESSONS",
            "In a lesson, pupils share devices and may meet a bot. Choose options that allow both.",
        )
    return game.check_seats(choices.table_size, "tableSize")
