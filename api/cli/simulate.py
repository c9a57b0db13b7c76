"""`tablee simulate`: seeded games between bots, and who wins them."""

import asyncio
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource
from msgspec import json
from msgspec.structs import replace

from api.cli.installation import installation
from domain.actors import BotLevel
from domain.registry import GAMES, game_of
from infra.settings import Settings

if TYPE_CHECKING:
    from services.simulation import Balance
    from services.simulation.bot_games import Lineup
    from services.simulation.policy import Policy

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


def _policy(_context: click.Context, _option: click.Parameter, text: str | None) -> "Policy | None":
    from services.simulation.policy import Policy

    if text is None:
        return None
    file, _, function = text.rpartition(":")
    if not (file and function.isidentifier()):
        raise click.BadParameter(f"{text!r} is not a file and a function, like mine.py:choose.")
    return Policy(Path(file), function)


def _levels(context: click.Context, _option: click.Parameter, text: str) -> tuple[BotLevel, ...]:
    taken = int(context.params.get("policy") is not None)
    if taken and context.get_parameter_source("seats") is ParameterSource.DEFAULT:
        return (BotLevel.HARD,)
    names = [name.strip().upper() for name in text.split(",")]
    fewest = min(game.min_seats for game in GAMES) - taken
    most = max(game.max_seats for game in GAMES) - taken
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
@click.option(
    "--policy",
    metavar="FILE:FUNCTION",
    callback=_policy,
    is_eager=True,
    help="A Python function of your own, which plays against --seats (hard by default).",
)
@click.option("--games", type=click.IntRange(min=1), default=1000, help="How many to play.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same games.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--store", is_flag=True, help="Also write the games into the database.")
def simulate(
    game: str,
    seats: tuple[BotLevel, ...],
    policy: "Policy | None",
    games: int,
    seed: int,
    as_json: bool,
    store: bool,
    **flags: int | None,
) -> None:
    """Play seeded games between bots on all cores, and report the balance."""
    if policy and store:
        raise click.UsageError("A policy's games would be stored as a bot's. Leave out --store.")
    names = [level.lower() for level in seats]
    if policy:
        # What the policy does not decide, such as a try at a card, goes as for its first rival.
        names, seats = ["policy", *names], (seats[0], *seats)
    given = {name: value for name, value in flags.items() if value is not None}
    _check_choices(game, len(seats), given)
    lineup = replace(lineup_for(game, seats, seed, **given), policy=policy)
    if store:
        with installation() as settings:
            balance = asyncio.run(_simulate_and_store(lineup, games, settings))
    else:
        balance = _simulate(lineup, games)
    click.echo(json.encode(balance).decode() if as_json else _in_words(balance, names))


def _simulate(lineup: "Lineup", games: int) -> "Balance":
    from services import simulation
    from services.simulation.policy import PolicyError

    try:
        if lineup.policy:
            lineup.policy.load()
        return asyncio.run(simulation.simulate(lineup, games))
    except PolicyError as error:
        raise click.ClickException(str(error)) from error
    except BrokenExecutor as error:
        raise click.ClickException(
            "A process died while it played. It may have run out of memory, or a policy ended it."
        ) from error


async def _simulate_and_store(lineup: "Lineup", games: int, settings: Settings) -> "Balance":
    from services import simulation
    from services.runtime.storage import storage

    async with storage(settings) as stored:
        return await simulation.simulate(lineup, games, store_in=stored.database)


def _in_words(balance: "Balance", names: list[str]) -> str:
    scores = zip(names, balance.score, balance.score_interval, strict=True)
    by_position = ", ".join(f"{score:.1%}" for score in balance.score_by_position)
    return "\n".join(
        [
            f"Games: {balance.games:,}, of which {balance.played_out:,} played out."
            f" Mean turns: {balance.mean_turns:.1f}. Events: {balance.events:,}.",
            *(
                f"{name:<6} {score:>7.1%}  (95% interval: {low:.1%} to {high:.1%})"
                for name, score, (low, high) in scores
            ),
            f"By starting position: {by_position}",
        ]
    )
