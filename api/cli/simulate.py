"""`tablee simulate`: seeded games between bots, and who wins them."""

import asyncio
from typing import TYPE_CHECKING

import click
from msgspec import json

from api.cli.installation import installation
from domain.actors import BotLevel
from infra.settings import Settings

if TYPE_CHECKING:
    from services.simulation import Balance
    from services.simulation.bot_games import Lineup

GAMES = ("labyrinth", "labyrinth-expert", "mayage")


def lineup_for(
    game: str, levels: tuple[BotLevel, ...], seed: int = 0, crossroads: int | None = None
) -> "Lineup":
    """One of `GAMES`, with its default pack, and its default options but for `crossroads`."""
    from domain.labyrinth.options import LabyrinthOptions
    from domain.mayage.options import MayageOptions
    from services.packs.shipped import DEFAULT_LANGUAGE, shipped_pack
    from services.simulation import shipped_material
    from services.simulation.bot_games import Lineup

    if game == "mayage":
        pack = shipped_material(DEFAULT_LANGUAGE, shipped_pack(DEFAULT_LANGUAGE))
        return Lineup(MayageOptions(), levels, pack, seed)
    options = LabyrinthOptions.chosen(expert=game == "labyrinth-expert", crossroads=crossroads)
    return Lineup(options, levels, seed=seed)


def _levels(_context: click.Context, _option: click.Parameter, text: str) -> tuple[BotLevel, ...]:
    from domain.table.creation import MAX_PLAYERS
    from domain.table.hosting import MIN_PLAYERS

    names = [name.strip().upper() for name in text.split(",")]
    if not (MIN_PLAYERS <= len(names) <= MAX_PLAYERS and set(names) <= set(BotLevel)):
        raise click.BadParameter(
            f"{text!r} is not {MIN_PLAYERS} to {MAX_PLAYERS} of"
            f" {', '.join(BotLevel).lower()}, with commas between. Try easy,hard."
        )
    return tuple(map(BotLevel, names))


def _check_crossroads(game: str, count: int) -> None:
    from domain.labyrinth.layout import JUNIOR

    if game != "labyrinth":
        raise click.UsageError(f"--game {game} has no crossroads. Leave out --crossroads {count}.")
    if not 0 <= count <= JUNIOR.max_crossroads:
        raise click.UsageError(f"--crossroads {count} is not from 0 to {JUNIOR.max_crossroads}.")


@click.command(context_settings={"show_default": True})
@click.option("--game", type=click.Choice(GAMES), default=GAMES[0], help="What to play.")
@click.option("--seats", default="easy,hard", callback=_levels, help="Each bot's level.")
@click.option("--games", type=click.IntRange(min=1), default=1000, help="How many to play.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same games.")
@click.option(
    "--crossroads",
    type=int,
    help="How many, in the standard game of Labyrinth. All of them by default.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--store", is_flag=True, help="Also write the games into the database.")
def simulate(
    game: str,
    seats: tuple[BotLevel, ...],
    games: int,
    seed: int,
    crossroads: int | None,
    as_json: bool,
    store: bool,
) -> None:
    """Play seeded games between bots on all cores, and report the balance."""
    from services import simulation

    if crossroads is not None:
        _check_crossroads(game, crossroads)
    lineup = lineup_for(game, seats, seed, crossroads)
    if store:
        with installation() as settings:
            balance = asyncio.run(_simulate_and_store(lineup, games, settings))
    else:
        balance = asyncio.run(simulation.simulate(lineup, games))
    click.echo(json.encode(balance).decode() if as_json else _in_words(balance, seats))


async def _simulate_and_store(lineup: "Lineup", games: int, settings: Settings) -> "Balance":
    from services import simulation
    from services.runtime.storage import storage

    async with storage(settings) as stored:
        return await simulation.simulate(lineup, games, store_in=stored.database)


def _in_words(balance: "Balance", seats: tuple[BotLevel, ...]) -> str:
    scores = zip(seats, balance.score, balance.score_interval, strict=True)
    by_position = ", ".join(f"{score:.1%}" for score in balance.score_by_position)
    return "\n".join(
        [
            f"Games: {balance.games:,}, of which {balance.played_out:,} played out."
            f" Mean turns: {balance.mean_turns:.1f}. Events: {balance.events:,}.",
            *(
                f"{level.lower():<6} {score:>7.1%}  (95% interval: {low:.1%} to {high:.1%})"
                for level, score, (low, high) in scores
            ),
            f"By starting position: {by_position}",
        ]
    )
