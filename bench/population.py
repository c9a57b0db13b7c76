"""Made-up people who play rated games, for the tables that games between bots leave empty.

`python -m bench.population` stores their games in a database that has no other people's.
"""

import asyncio
import random
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import click
from msgspec.structs import replace

from api.cli.installation import installation
from api.cli.simulate import SIMULATIONS, lineup_for
from domain.actors import BotLevel, Matchmaker, Person, PlayerId
from domain.game import Move
from domain.mayage.drawing import card_of
from domain.mayage.journey import Journey
from domain.mayage.moves import AnswerCard
from domain.mayage.pack import Card, Pack
from domain.refusals import Refusal
from domain.table.aggregate import TABLE
from domain.table.bots import bot_move
from domain.table.commands import Create
from domain.table.creation import Material, decide_match
from domain.table.decide import decide
from domain.table.events import has_milestone
from domain.table.state import Seat, Table
from infra.eventlog.event_store import Append
from infra.postgres.database import Database
from infra.settings import Settings
from infra.stores.materials import MaterialStore
from projections.commits import Commit
from services.play.materials import encode_material
from services.runtime.storage import storage
from services.simulation import GAMES_PER_BATCH, store_logs

PEOPLE = 40
LEARNING_RATE = 0.02  # the share of what a person lacks that each game teaches them

_HAS_PEOPLE = "SELECT EXISTS (SELECT FROM players WHERE id::text NOT LIKE '00000000-%')"
_ADD_PLAYERS = "INSERT INTO players (id, name) SELECT unnest($1::uuid[]), 'Made up'"


@dataclass
class _Person:
    id: PlayerId
    ability: float  # from 0 to 1


async def populate(database: Database, games: int) -> None:
    """The kinds of game take turns, an hour apart, up to now."""
    draws = random.Random(0)
    people = [_Person(PlayerId(_id(draws)), draws.uniform(0, 0.8)) for _ in range(PEOPLE)]
    await database.fetch(_ADD_PLAYERS, [person.id for person in people])
    lineups = [lineup_for(name, ()) for name in SIMULATIONS]
    for material in filter(None, (lineup.material for lineup in lineups)):
        await MaterialStore(database).store_shipped(*encode_material(material.content))
    now = await database.fetch_value("SELECT now()")
    for first in range(0, games, GAMES_PER_BATCH):
        logs = []
        for number in range(first, min(first + GAMES_PER_BATCH, games)):
            lineup = lineups[number % len(lineups)]
            seated = draws.sample(people, 3 if lineup.material else 2)
            create = Create(lineup.options, max_players=len(seated), rated=True)
            began = now - timedelta(hours=games - number + 1)
            commits = _play(create, lineup.material, seated, began, draws)
            logs.append([Append(each.to_record(), has_milestone(each.events)) for each in commits])
        await store_logs(database, [log[:-1] for log in logs])
        for log in logs:  # they are rated in the order in which they end
            await store_logs(database, [log[-1:]])


def _play(
    create: Create,
    material: Material | None,
    seated: Sequence[_Person],
    at: datetime,
    draws: random.Random,
) -> Iterator[Commit]:
    game_id, people = _id(draws), {person.id: person for person in seated}
    pack = material.content if material else None
    events = decide_match(create, list(people), draws.randbytes(32), material)
    assert not isinstance(events, Refusal), events
    table = TABLE.evolve(None, events, Matchmaker(), at)
    yield Commit(game_id, 0, at, Matchmaker(), tuple(events))
    while not table.has_ended:
        seat = table.seat(table.waiting_for[0])
        move = _move(table, seat, people[seat.player], pack, draws)
        events = decide(table, move, seat.player, pack)
        assert not isinstance(events, Refusal), events
        scores = table.rules.scores(table.play)
        is_behind = scores[seat.color] < max(scores.values())
        at += timedelta(seconds=draws.uniform(1, 9 if is_behind else 6))
        yield Commit(game_id, table.version, at, Person(seat.player), tuple(events))
        table = TABLE.evolve(table, events, Person(seat.player), at)
    for person in seated:
        person.ability += LEARNING_RATE * (1 - person.ability)


def _move(table: Table, seat: Seat, person: _Person, pack: object, draws: random.Random) -> Move:
    if isinstance(table.play, Journey) and (drawn := table.play.card):
        assert isinstance(pack, Pack)
        return AnswerCard(_answer(card_of(drawn, pack), person, draws), drawn.draw, seat.color)
    level = BotLevel.HARD if draws.random() < person.ability**2 else BotLevel.EASY
    return bot_move(table, replace(seat, bot_level=level))


def _answer(card: Card, person: _Person, draws: random.Random) -> str:
    """A higher level is harder, and a card's first wrong choice is the most tempting."""
    if draws.random() < 0.85 + 0.3 * person.ability - 0.17 * (card.level or 1):
        return card.answers[0]
    wrong = [choice for choice in card.choices if choice != card.answers[0]] or ["987654"]
    return draws.choice([wrong[0], *wrong])


def _id(draws: random.Random) -> str:
    return str(uuid.UUID(int=draws.getrandbits(128), version=4))


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=900, show_default=True)
def main(games: int) -> None:
    with installation() as settings:
        asyncio.run(_populate_if_unused(settings, games))
    click.echo(f"Stored {games:,} rated games between {PEOPLE} made-up people.")


async def _populate_if_unused(settings: Settings, games: int) -> None:
    async with storage(settings) as (database, _):
        if await database.fetch_value(_HAS_PEOPLE):
            raise click.ClickException(
                "This database has players, and stored games cannot be deleted."
                " Set TABLEE_DATA_DIR to a new folder, and unset DATABASE_URL."
            )
        await populate(database, games)


if __name__ == "__main__":
    main(prog_name="python -m bench.population")
