"""`tablee admin`: what the operator may do to players and games, beside a running server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, BinaryIO, TypeVar

import click

from api.cli.installation import installation
from domain.actors import BOT_LEVELS, PlayerId
from domain.refusals import Refusal, RefusalCode

if TYPE_CHECKING:
    from infra.stores.players import Profile
    from services.safety.authority import Order
    from services.wiring import Services

T = TypeVar("T")

_NO_SUCH_PERSON = "No person has that id. `tablee admin live` lists those who are playing."
_NO_SUCH_LOGIN = "No player has that login. A guest must register first."
_REASON = click.option("--reason", default="", help="For the record. A banned player reads it.")


@click.group()
def admin() -> None:
    """Ban players, appoint moderators, help with accounts, and see what is live."""


@admin.command()
@click.argument("player_id")
@_REASON
@click.option("--hours", type=int, help="After which it lapses. By default it lasts until `unban`.")
def ban(player_id: str, reason: str, hours: int | None) -> None:
    """Close a player's sockets, take them out of their games, and keep them out."""
    from infra.stores.sanctions import SanctionKind

    order, kind = _order(reason), SanctionKind.BAN
    refusal = _run(lambda services: services.safety.sanctions.impose(order, kind, player_id, hours))
    _fail_on(refusal, _NO_SUCH_PERSON)
    click.echo(f"Banned {player_id}.")


@admin.command()
@click.argument("player_id")
@_REASON
def unban(player_id: str, reason: str) -> None:
    """Let a banned player back in."""
    from infra.stores.sanctions import SanctionKind

    order, kind = _order(reason), SanctionKind.BAN
    refusal = _run(lambda services: services.safety.sanctions.lift(order, kind, player_id))
    _fail_on(refusal, _NO_SUCH_PERSON)
    click.echo(f"Unbanned {player_id}.")


@admin.command()
@click.argument("game_id")
@_REASON
def abort(game_id: str, reason: str) -> None:
    """End a game without ranks."""
    from domain.table.stages import GAME_ENDED

    refusal = _run(lambda services: services.safety.games.abort(_order(reason), game_id))
    if refusal == GAME_ENDED:
        raise click.ClickException("That game has ended.")
    _fail_on(refusal, "No game has that id.")
    click.echo(f"Aborted {game_id}.")


@admin.command()
@click.argument("login")
def grant(login: str) -> None:
    """Make a moderator of the player who has this login."""
    is_new = _run(lambda services: _set_role(services, login, moderates=True))
    click.echo(f"{login} is {'now' if is_new else 'already'} a moderator.")


@admin.command()
@click.argument("login")
def revoke(login: str) -> None:
    """Take the role of moderator away, at once and on every replica."""
    was_one = _run(lambda services: _set_role(services, login, moderates=False))
    click.echo(f"{login} {'is no longer' if was_one else 'was not'} a moderator.")


@admin.command()
def moderators() -> None:
    """List the moderators' logins."""
    logins = _run(lambda services: services.safety.authority.moderator_logins())
    click.echo("\n".join(logins) or "There is no moderator.")


@admin.command("recovery-code")
@click.argument("login")
def recovery_code(login: str) -> None:
    """Print a new recovery code, with which a locked-out player can set a password."""
    code = _run(lambda services: services.accounts.logins.reset_recovery_code(login))
    if code is None:
        raise click.ClickException(_NO_SUCH_LOGIN)
    click.echo(code)


@admin.command()
@click.argument("name")
def find(name: str) -> None:
    """List the ids of players by any part of a present or past name."""
    found = _run(lambda services: services.safety.console.find_players(name))
    click.echo("\n".join(f"{each.id}  {each.name}" for each in found) or "No player has that name.")


@admin.command()
@click.argument("player")
@click.argument("file", type=click.File("wb", lazy=True), default="-")
def export(player: str, file: BinaryIO) -> None:
    """Write all that is held on a player, given by login or id, as JSON."""

    async def write(services: "Services") -> None:
        found = await _named(services, player)
        async with services.accounts.personal_data.of(PlayerId(found.id), "") as chunks:
            async for chunk in chunks:
                file.write(chunk)

    _run(write)


@admin.command()
@click.argument("player")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(player: str, yes: bool) -> None:
    """Erase a player, given by login or id, as `deleteMe` would. It cannot be undone."""
    found = _run(lambda services: _named(services, player))
    if not yes:
        click.confirm(f"Erase {found.name}, with their bots, packs and classes?", abort=True)
    _run(lambda services: services.accounts.erasure.erase(PlayerId(found.id)))
    click.echo(f"Erased {found.id}.")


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


async def _set_role(services: "Services", login: str, *, moderates: bool) -> bool:
    if (player := await services.accounts.logins.player_of(login)) is None:
        raise click.ClickException(_NO_SUCH_LOGIN)
    return await services.safety.authority.set_role(player, moderates=moderates)


async def _named(services: "Services", login_or_id: str) -> "Profile":
    from services.runtime.ids import is_id

    accounts = services.accounts
    player = login_or_id if is_id(login_or_id) else await accounts.logins.player_of(login_or_id)
    if player and player not in BOT_LEVELS:
        (profile,) = await accounts.sessions.profiles([player])
        if not profile.is_erased:
            return profile
    raise click.ClickException("No player has that login or id. Try `tablee admin find NAME`.")


def _order(reason: str) -> "Order":
    from services.safety.authority import Order

    return Order.of(None, reason)


def _fail_on(refusal: Refusal | None, if_not_found: str) -> None:
    if refusal:
        is_unknown = refusal.code is RefusalCode.NOT_FOUND
        raise click.ClickException(if_not_found if is_unknown else refusal.message)


def _run(work: "Callable[[Services], Awaitable[T]]") -> T:
    from services import wiring
    from services.runtime.errors import Refused

    async def with_services() -> T:
        async with wiring.replica(settings, serves=False) as services:
            result = await work(services)
            # After a rollback, no running replica could fold what was done to a newer game.
            for runner in services.runtime.storage.runners.values():
                await runner.catch_up()
            return result

    with installation() as settings:
        try:
            return asyncio.run(with_services())
        except Refused as refused:
            raise click.ClickException(refused.refusal.message) from None
