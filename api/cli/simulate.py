"""`tablee simulate`: seeded games between bots, and who wins them."""

import asyncio
from typing import TYPE_CHECKING

import click
from msgspec import json
from msgspec.structs import replace

from api.cli.installation import installation
from domain.actors import BotLevel
from domain.registry import GAMES, game_of
from infra.settings import Settings

if TYPE_CHECKING:
    from services.simulation import Balance
    from services.simulation.bot_games import Lineup

SIMULATIONS = {
    name: simulation
    for game in GAMES
    if game.bots
    for name, simulation in game.bots.simulations.items()
}
_FLAGS = {name: flag for each in SIMULATIONS.values() for name, flag in each.flags.items()}


def lineup_for(game: str, levels: tuple[BotLevel, ...], seed: int = 0, **flags: int) -> "Lineup":
    """One of `SIMULATIONS`, with the options that the flags set."""
    from services.packs.shipped import shipped_pack
    from services.simulation import shipped_material
    from services.simulation.bot_games import Lineup

    chosen, material = SIMULATIONS[game], None
    if chosen.material_id:
        material = shipped_material(chosen.material_id, shipped_pack(chosen.material_id))
    return Lineup(replace(chosen.options, **flags), levels, material, seed)


def _levels(_context: click.Context, _option: click.Parameter, text: str) -> tuple[BotLevel, ...]:
    names = [name.strip().upper() for name in text.split(",")]
    fewest, most = min(game.min_seats for game in GAMES), max(game.max_seats for game in GAMES)
    if not (fewest <= len(names) <= most and set(names) <= set(BotLevel)):
        raise click.BadParameter(
            f"{text!r} is not {fewest} to {most} of"
            f" {', '.join(BotLevel).lower()}, with commas between. Try easy,hard."
        )
    return tuple(map(BotLevel, names))


def _check_choices(game: str, seats: int, flags: dict[str, int]) -> None:
    chosen = SIMULATIONS[game]
    if refusal := game_of(chosen.options).check_seats(seats, "the number of --seats"):
        raise click.UsageError(refusal.message)
    for name, value in flags.items():
        if name not in chosen.flags:
            raise click.UsageError(f"--game {game} has no {name}. Leave out --{name} {value}.")
        if value not in (values := chosen.flags[name].values):
            raise click.UsageError(f"--{name} {value} is not from {values[0]} to {values[-1]}.")


@click.command(
    context_settings={"show_default": True},
    params=[click.Option([f"--{name}"], type=int, help=flag.help) for name, flag in _FLAGS.items()],
)
@click.option(
    "--game",
    type=click.Choice(list(SIMULATIONS)),
    default=next(iter(SIMULATIONS)),
    help="What to play.",
)
@click.option("--seats", default="easy,hard", callback=_levels, help="Each bot's level.")
@click.option("--games", type=click.IntRange(min=1), default=1000, help="How many to play.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same games.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--store", is_flag=True, help="Also write the games into the database.")
def simulate(
    game: str,
    seats: tuple[BotLevel, ...],
    games: int,
    seed: int,
    as_json: bool,
    store: bool,
    **flags: int | None,
) -> None:
    """Play seeded games between bots on all cores, and report the balance."""
    from services import simulation

    given = {name: value for name, value in flags.items() if value is not None}
    _check_choices(game, len(seats), given)
    lineup = lineup_for(game, seats, seed, **given)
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
