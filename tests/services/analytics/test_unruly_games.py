"""People leave, share devices and run out of time at any moment. None of it may trip the count."""

import random

from domain.actors import BotLevel
from domain.mayage.options import MayageOptions, UmbrellaAward
from domain.refusals import Refusal
from domain.table.commands import AddBot, End, Join, Leave, Pause, Resume, Start
from domain.table.decide import decide
from projections.runner import Runner
from projections.statistics.folding import Statistics
from projections.statistics.reading import CountTable, Selection
from services.analytics.verification import Verification
from tests.services.analytics.past import EXPERT, FRENCH, MAZE, PRIVATE, Game, store
from tests.services.analytics.recount import Recount, raw_games
from tests.support.logs import new_id

GAMES = 25
QUIZ, RACE = MayageOptions(), MayageOptions(umbrella_award=UmbrellaAward.FIRST_CORRECT)


def unruly_game(number):
    chance = random.Random(number)
    options = chance.choice([MAZE, EXPERT, QUIZ, QUIZ, RACE, MayageOptions(game_master=True)])
    people = [new_id() for _ in range(3)]
    game = Game(
        f"2030-01-01T00:{number:02}",
        options,
        *people,
        pack=FRENCH if options.kind == "MAYAGE" else None,
        visibility=PRIVATE,
        turn_seconds=20,
        takeover=None if options.check_bot() else chance.choice([None, BotLevel.EASY]),
    )

    def attempt(player, command):
        if not isinstance(decide(game.table, command, player, game.pack), Refusal):
            game.do(player, command)

    attempt(*chance.choice([(people[0], AddBot()), (people[1], Join(extra_seat=True))]))
    game.hosting(Start())
    for _ in range(60):
        if game.table.has_ended:
            break
        if chance.random() < 0.08:
            command = chance.choice([Leave(), Leave(chance.choice(game.table.colors)), Pause()])
            attempt(chance.choice(people), command)
        elif game.table.is_paused:
            attempt(game.table.host, Resume())
        elif game.table.deadline and chance.random() < 0.4:
            game.time_out()
        else:
            game.play(1)
    attempt(game.table.host, End())
    return game


async def test_unruly_games_verify_and_every_try_in_them_is_counted(database):
    runner = Runner(database, Statistics())
    await runner.install()
    await store(database, *map(unruly_game, range(GAMES)))

    await runner.catch_up()

    assert not runner.has_failed
    assert [fault async for fault in Verification(database, [runner]).faults()] == []
    raw = Recount(await raw_games(database), also=["bot", "clock"])
    counted = await CountTable(database, runner.schema).sum(
        "decks", Selection(bots=True, clock_moves=True)
    )
    assert counted.total() == len(raw.tries) > GAMES
