"""`tablee admin`: what the operator may do to players and games, beside a running server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from api.cli.installation import installation

if TYPE_CHECKING:
    from services.wiring import Services

T = TypeVar("T")

_NO_SUCH_PERSON = "No person has that id. `tablee admin live` lists those who are playing."


@click.group()
def admin() -> None:
    """Ban players, abort games, and see what is live."""


@admin.command()
@click.argument("player_id")
def ban(player_id: str) -> None:
    """Close a player's sockets, take them out of their games, and keep them out."""
    if not _run(lambda services: services.moderation.ban(player_id)):
        raise click.ClickException(_NO_SUCH_PERSON)
    click.echo(f"Banned {player_id}.")


@admin.command()
@click.argument("player_id")
def unban(player_id: str) -> None:
    """Let a banned player back in."""
    if not _run(lambda services: services.moderation.unban(player_id)):
        raise click.ClickException(_NO_SUCH_PERSON)
    click.echo(f"Unbanned {player_id}.")


@admin.command()
@click.argument("game_id")
def abort(game_id: str) -> None:
    """End a game without ranks."""
    from domain.refusals import RefusalCode
    from domain.table.events import AbortReason

    if refusal := _run(lambda services: services.moderation.abort(game_id, AbortReason.OPERATOR)):
        is_unknown = refusal.code is RefusalCode.NOT_FOUND
        raise click.ClickException("No game has that id." if is_unknown else "That game has ended.")
    click.echo(f"Aborted {game_id}.")


@admin.command()
def live() -> None:
    """List the games that have not ended, newest first, each with its seats."""
    click.echo("\n".join(_run(_live_games)) or "No game is open or being played.")


async def _live_games(services: "Services") -> list[str]:
    histories = await services.play.games.unfinished()
    players = {seat.player for history in histories for seat in history.state.seats}
    names = {
        profile.id: profile.name
        for profile in await services.accounts.sessions.profiles(list(players))
    }
    lines = []
    for history in histories:
        table = history.state
        presence = await services.live.table_updates.presence(history.stream_id, table)
        lines.append(
            f"{history.stream_id}  {table.options.pool}  {table.terms.visibility}  {table.status}"
            f"  version {table.version}  {presence.watchers} watching"
        )
        for seat in map(table.seat, table.colors):
            where = "connected" if seat.color in presence.connected else "away"
            state = "resigned" if seat.color in table.resigned else where
            lines.append(f"  {seat.color:<6}  {seat.player}  {state:<9}  {names[seat.player]}")
    return lines


def _run(work: "Callable[[Services], Awaitable[T]]") -> T:
    from services import wiring

    async def with_services() -> T:
        async with wiring.replica(settings, serves=False) as services:
            result = await work(services)
            # After a rollback, no running replica could fold what was done to a newer game.
            for runner in services.runtime.storage.runners.values():
                await runner.catch_up()
            return result

    with installation() as settings:
        return asyncio.run(with_services())
