"""A past with every kind of game in it, decided in memory and stored straight in the log."""

import asyncio
import random
import subprocess
import uuid
from datetime import UTC, datetime, timedelta
from itertools import zip_longest

from msgspec.structs import replace

from domain.actors import Bot, BotLevel, Clock, Operator, Person
from domain.labyrinth.options import LabyrinthOptions
from domain.labyrinth.rules import insertions
from domain.mayage.drawing import card_of
from domain.mayage.moves import AnswerCard, Judge
from domain.mayage.options import MayageOptions, UmbrellaAward
from domain.mayage.pack import Card
from domain.table.bots import bot_move
from domain.table.commands import AddBot, Create, End, Join, Leave, Pause, Remove, Resume, Start
from domain.table.creation import Material, decide_create
from domain.table.decide import decide
from domain.table.events import MILESTONES, AbortReason, GameAborted, MaterialPin, Visibility
from domain.table.timeouts import decide_timeout
from infra.eventlog.event_store import Append, EventStore
from infra.stores.materials import MaterialStore
from projections.commits import Commit
from services.packs.assembly import OWN_KEY_PREFIX
from services.packs.shipped import shipped_pack
from services.play.materials import encode_material
from services.simulation import shipped_material
from services.simulation.bot_games import Lineup, play
from tests.support.logs import GameHistory
from tests.support.servers import TABLEE, environment_with

PRIVATE = Visibility.PRIVATE
MAZE, EXPERT = LabyrinthOptions.chosen(), LabyrinthOptions.chosen(expert=True)
FRENCH = shipped_material("fr", shipped_pack("fr"))
# Typed by people, and so never to be seen outside their game.
NICKNAME, WRONG_ANSWER, OWN_SKILL, OWN_PROMPT = "=Zoé;1", "zzblorp", "@frobnication", "-3 + 5 ?"
TYPED = (NICKNAME, WRONG_ANSWER, OWN_SKILL, OWN_PROMPT)


def _uploaded():
    card = Card.written(key=f"{OWN_KEY_PREFIX}1", prompt=OWN_PROMPT, answers=["2"], skill=OWN_SKILL)
    worlds = tuple(replace(world, cards=(card,)) for world in FRENCH.content.worlds)
    pack = replace(FRENCH.content, id=str(uuid.UUID(int=7)), worlds=worlds)
    return Material(MaterialPin(pack.id, encode_material(pack)[0]), pack, is_private=True)


UPLOADED = _uploaded()


class Game(GameHistory):
    """People play as a middling bot would, and answer two cards in three rightly."""

    def __init__(self, day, options, host, *guests, pack=None, **terms):
        super().__init__(str(uuid.uuid4()))
        self._random = random.Random(f"{day} {options}")
        self._now = datetime.fromisoformat(day).replace(tzinfo=UTC)
        self._stored = 0
        self.texts = {}
        self.host, self.pack = host, pack and pack.content
        seed = self._random.randbytes(32)
        self.happen(Person(host), decide_create(Create(options, **terms), host, seed, pack))
        for guest in guests:
            self.do(guest, Join(entropy="c0ffee"))

    def happen(self, actor, events, text=None):
        assert isinstance(events, list), events
        self._now += timedelta(seconds=self._random.randint(1, 9))
        self.texts[self.version] = text
        self.add(self.step_for(Commit(self.game_id, self.version, self._now, actor, tuple(events))))
        return self

    def do(self, player, command):
        events = decide(self.table, command, player, self.pack)
        is_program = getattr(command, "is_program", False) or any(
            seat.is_program for seat in self.table.seats if seat.player == player
        )
        actor = Bot(player, None) if is_program else Person(player)
        return self.happen(actor, events, command.typed_text)

    def hosting(self, *commands):
        for command in commands:
            self.do(self.host, command)
        return self

    def time_out(self):
        self._now = self.table.deadline
        return self.happen(Clock(), decide_timeout(self.table, self.pack))

    def play(self, commands=10_000, *, slow_every=None):
        for number in range(1, commands + 1):
            if self.table.has_ended:
                break
            if slow_every and number % slow_every == 0 and self.table.deadline:
                self.time_out()
            else:
                self._move()
        return self

    def _move(self):
        table = self.table
        drawn = getattr(table.play, "card", None)
        if drawn and table.options.has_game_master:
            winners = (table.play.turns.current,) if self._random.randrange(3) else ()
            return self.do(self.host, Judge(drawn.draw, winners))
        seat = table.seat(table.waiting_for[0])
        if seat.bot_level:
            events = decide(table, bot_move(table, seat), seat.player, self.pack)
            return self.happen(Bot(seat.player, seat.bot_level), events)
        if drawn:
            card = card_of(drawn, self.pack)
            wrong = next((c for c in card.choices if c != card.answers[0]), WRONG_ANSWER)
            text = card.answers[0] if self._random.randrange(3) else wrong
            return self.do(seat.player, AnswerCard(text, drawn.draw, seat.color))
        move = bot_move(table, replace(seat, bot_level=BotLevel.MEDIUM))
        if table.options.kind == "LABYRINTH" and not self._random.randrange(3):
            move = self._random.choice(insertions(table.play) or [move])
        return self.do(seat.player, move)

    def appends(self):
        """For the commands that are not stored yet."""
        commits = [commit for commit, _ in self.steps[self._stored :]]
        self._stored = len(self.steps)
        return [_append(commit, self.texts[commit.previous_version]) for commit in commits]


class Simulated:
    def __init__(self, day, options, number, pack=None):
        self.game_id = str(uuid.uuid4())
        game = play(Lineup(options, (BotLevel.EASY, BotLevel.MEDIUM), pack), number)
        self.table = game.table
        self._commits = game.commits(self.game_id, datetime.fromisoformat(f"{day}T12:00Z"))

    def appends(self):
        return [_append(commit, None) for commit in self._commits]


def _append(commit, text):
    is_milestone = any(isinstance(event, MILESTONES) for event in commit.events)
    is_kept = any(event.refers_to_typed_text for event in commit.events)
    return Append(commit.to_record(), is_milestone, text if is_kept else None)


def games_of(ann, bob, cleo):
    """By name. Their days lie on both sides of the ends of months."""
    quiz, race = MayageOptions(), MayageOptions(umbrella_award=UmbrellaAward.FIRST_CORRECT)
    mastered, bare = MayageOptions(game_master=True), LabyrinthOptions.chosen(crossroads=0)
    start, bot = Start(), AddBot(BotLevel.EASY)
    lesson = Game("2030-03-01", quiz, ann, pack=UPLOADED, visibility=PRIVATE, turn_seconds=30)
    return {
        "midnight": Game("2030-01-30T23:59", MAZE, ann, bob, rated=True).hosting(start).play(),
        "slow": Game("2030-01-31", bare, ann, bob, cleo).hosting(start).play(slow_every=7),
        "expert": Game("2030-02-01", EXPERT, bob, cleo).hosting(start).play(),
        "with a bot": Game("2030-02-14", MAZE, ann).hosting(bot, start).play(),
        "resigned": Game("2030-02-28", MAZE, ann, bob).hosting(start).play(5).do(bob, Leave()),
        "taken over": Game("2030-02-28T09", MAZE, ann, bob, takeover=BotLevel.EASY)
        .hosting(start)
        .play(6)
        .do(bob, Leave())
        .play(),
        "tied": Game("2030-03-02", MAZE, ann, cleo, bob, visibility=PRIVATE).hosting(
            Remove("YELLOW"), Start("GREEN"), Pause(), Resume(), End()
        ),
        "aborted": Game("2030-03-03", MAZE, ann, bob)
        .hosting(start)
        .play(4)
        .happen(Operator(), [GameAborted(AbortReason.OPERATOR)]),
        "never started": Game("2030-03-03T08", MAZE, ann, bob).hosting(Leave()).do(bob, Leave()),
        "quiz": Game("2030-01-15", quiz, ann, bob, pack=FRENCH).hosting(start).play(slow_every=11),
        "quiz with a bot": Game("2030-02-02", quiz, cleo, bob, pack=FRENCH)
        .hosting(bot, start)
        .play(40)
        .do(bob, Leave())
        .play(),
        "quiz with a program": Game("2030-02-03", quiz, ann, pack=FRENCH, allows_programs=True)
        .do(str(uuid.UUID(int=8)), Join(is_program=True))
        .hosting(start)
        .play(30)
        .hosting(Leave()),
        "race": Game("2030-02-20", race, ann, bob, cleo, pack=FRENCH).hosting(start).play(),
        "mastered": Game("2030-03-31T03", mastered, cleo, ann, bob, pack=FRENCH)
        .hosting(start)
        .play(),
        "lesson": lesson.do(bob, Join(nickname=NICKNAME)).hosting(start).play(slow_every=9),
        "running": Game("2030-04-01", EXPERT, ann, bob).hosting(start).play(6),
        "running quiz": Game("2030-04-01", quiz, ann, bob, pack=FRENCH).hosting(start).play(12),
        "simulated": Simulated("2030-02-10", MAZE, 0),
        "simulated quiz": Simulated("2030-02-11", quiz, 1, FRENCH),
    }


async def store(database, *games):
    await MaterialStore(database).store_shipped(*encode_material(FRENCH.content))
    await database.fetch(
        "INSERT INTO materials VALUES ($1, gen_random_uuid(), $2, true) ON CONFLICT DO NOTHING",
        *encode_material(UPLOADED.content),
    )
    await database.fetch(
        "INSERT INTO players (id, name) SELECT unnest($1::uuid[]), 'Anon' ON CONFLICT DO NOTHING",
        [player for game in games for player in game.table.members],
    )
    for one_of_each in zip_longest(*(game.appends() for game in games)):
        batch = list(filter(None, one_of_each))
        assert len(await EventStore(database).append(batch)) == len(batch)


async def tablee(urls, *arguments):
    return await asyncio.to_thread(
        subprocess.run,
        [TABLEE, *map(str, arguments)],
        env=environment_with(**urls),
        capture_output=True,
        text=True,
    )
