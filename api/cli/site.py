"""`tablee site`: the operator's name, pages, invitations, announcements and maintenance."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TYPE_CHECKING, BinaryIO, TypeVar, Unpack

import click

from api.cli.installation import installation
from api.cli.site_options import ADDRESS, DURATION, LANGUAGE, PAGE_NAME, Text

if TYPE_CHECKING:
    from infra.stores.site import Changes, SiteStore
    from services.wiring import Services

T = TypeVar("T")

LOCAL_ADDRESS = "http://127.0.0.1:8000"
ACTIVE_MINUTES = 5


@click.group()
def site() -> None:
    """Name the site, publish its pages, invite, announce, and prepare for maintenance.

    A change reaches every replica and every open page at once.
    """


@site.command("set")
@click.option("--name", type=Text(40), help="Shown at the top of every page.")
@click.option("--contact", type=Text(200), help="How to reach you, such as an e-mail address.")
@click.option("--address", type=ADDRESS, help="Where people open the site, for invitations.")
@click.option(
    "--language",
    type=click.Choice(["en", "fr", "browser"], case_sensitive=False),
    help="The language that pages open in, until a visitor chooses.",
)
def set_up(**options: str | None) -> None:
    """Change what is given, and keep the rest. An empty value restores the default."""
    given = {name: value or None for name, value in options.items() if value is not None}
    if not given:
        raise click.UsageError("Give --name, --contact, --address or --language.")
    if given.get("language") == "browser":
        given["language"] = None
    _change(**given)  # type: ignore[arg-type]
    click.echo(f"Set the site's {', '.join(given)}.")


@site.command()
@click.argument("name", type=PAGE_NAME)
@click.argument("language", type=LANGUAGE)
@click.argument("file", type=click.File("rb"))
@click.option("--check", is_flag=True, help="Only read the file, which needs no server.")
def publish(name: str, language: str, file: BinaryIO, check: bool) -> None:
    """Publish a Markdown FILE at /site/NAME. With - as FILE, read standard input."""
    from infra.stores.site import Page
    from services.site.markdown import MAX_BYTES, BadPage, read_document
    from services.site.shipped import NAME as PRIVACY
    from services.site.state import MAX_PAGES

    try:
        page = Page(name, language, *read_document(file.read(MAX_BYTES + 1)))
    except BadPage as error:
        raise click.ClickException(f"Cannot publish {file.name}. {error}") from None

    async def put(services: "Services", store: "SiteStore") -> None:
        if len({name, PRIVACY, *(each.name for each in services.site.state.pages)}) > MAX_PAGES:
            raise click.ClickException(f"A site has at most {MAX_PAGES} pages. Unpublish one.")
        await store.put_page(page)

    if not check:
        _run(put)
    click.echo(f"{'Can publish' if check else 'Published'} “{page.title}” at /site/{name}.")


@site.command()
@click.argument("name", type=PAGE_NAME)
@click.argument("language", type=LANGUAGE, required=False)
def unpublish(name: str, language: str | None) -> None:
    """Remove a page, in one language or in both. Without yours, `privacy` is Tablée's own."""
    if not _run(lambda _, store: store.remove_page(name, language)):
        raise click.ClickException("You have published no such page. See `tablee site status`.")
    click.echo(f"Unpublished {name}.")


@site.command("page")
@click.argument("name", type=PAGE_NAME)
@click.argument("language", type=LANGUAGE)
def print_page(name: str, language: str) -> None:
    """Print a page's Markdown, to edit it and publish it again."""
    page = _run(lambda services, _: services.site.page(name, language))
    if page is None or page.language != language:
        raise click.ClickException("There is no such page. See `tablee site status`.")
    click.echo(page.markdown, nl=False)


@site.command()
@click.option("--count", type=click.IntRange(1, 500), default=1, help="How many links to print.")
@click.option("--for", "life", type=DURATION, default="7d", show_default=True, help="Their life.")
@click.option("--revoke-all", is_flag=True, help="Instead, end every link that is not yet used.")
def invite(count: int, life: timedelta, revoke_all: bool) -> None:
    """Print a link with which one person can make an account on a private site."""
    if revoke_all:
        revoked = _run(lambda services, _: services.accounts.invitations.revoke_all())
        click.echo(f"Invitations revoked: {revoked}.")
        return

    async def issue(services: "Services", store: "SiteStore") -> tuple[str | None, list[str]]:
        until = services.runtime.clock.now() + life
        return (await store.read()).address, await services.accounts.invitations.issue(count, until)

    address, codes = _run(issue)
    click.echo("\n".join(f"{address or LOCAL_ADDRESS}/me#invitation={code}" for code in codes))
    if address is None:
        click.echo("For links that work elsewhere, run `tablee site set --address`.", err=True)


@site.command()
@click.option("--en", type=Text(300), help="The announcement in English.")
@click.option("--fr", type=Text(300), help="The announcement in French.")
@click.option("--for", "life", type=DURATION, help="Such as 30m. Without it, it stays.")
@click.option("--clear", is_flag=True, help="Instead, take the announcement down.")
def announce(en: str | None, fr: str | None, life: timedelta | None, clear: bool) -> None:
    """Show a message on every open page, in place of the last."""
    if clear == bool(en or fr):
        raise click.UsageError("Give --en, --fr or both, or else --clear.")

    async def say(services: "Services", store: "SiteStore") -> None:
        await store.change(
            announcement_en=en or None,
            announcement_fr=fr or None,
            announced_until=services.runtime.clock.now() + life if life else None,
        )

    _run(say)
    click.echo("Cleared the announcement." if clear else "Announced.")


@site.command()
@click.argument("switch", type=click.Choice(["on", "off"], case_sensitive=False))
def maintenance(switch: str) -> None:
    """Let games finish, and no new one start. It lasts until turned off, even over a restart."""
    _change(is_in_maintenance=switch == "on")
    click.echo(
        "No new game starts. `tablee site status` counts those that still run."
        if switch == "on"
        else "Games can start again."
    )


@site.command()
def status() -> None:
    """Show what is set, and how many games are being played."""
    for label, value in _run(_status).items():
        click.echo(f"{label:<13} {value or 'none'}")


async def _status(services: "Services", store: "SiteStore") -> dict[str, object]:
    from domain.table.state import Status

    state = services.site.state
    games = [
        it for it in await services.play.games.unfinished() if it.state.status is Status.PLAYING
    ]
    since = services.runtime.clock.now() - timedelta(minutes=ACTIVE_MINUTES)
    active = sum(game.steps[-1].commit.at >= since for game in games)
    said = state.announcement
    until = f" (until {said.until:%Y-%m-%d %H:%M %Z})" if said and said.until else ""
    return {
        "name": state.name,
        "contact": state.contact,
        "address": (await store.read()).address,
        "language": state.language or "the browser's",
        "pages": ", ".join(f"{page.name} ({page.language})" for page in state.pages),
        "invitations": await services.accounts.invitations.count(),
        "announcement": said and " / ".join(filter(None, (said.en, said.fr))) + until,
        "maintenance": "on" if state.is_in_maintenance else "off",
        "games": f"{len(games)} running, {active} with a move in the last {ACTIVE_MINUTES} minutes",
    }


def _change(**changes: "Unpack[Changes]") -> None:
    _run(lambda _, store: store.change(**changes))


def _run(work: "Callable[[Services, SiteStore], Awaitable[T]]") -> T:
    from infra.stores.site import SiteStore
    from services import wiring

    async def with_services() -> T:
        async with wiring.replica(settings, serves=False) as services:
            result = await work(services, SiteStore(services.runtime.database))
            services.site.tell_replicas()
            await services.runtime.bus.flush()
            return result

    with installation() as settings:
        return asyncio.run(with_services())
