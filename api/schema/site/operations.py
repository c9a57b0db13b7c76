"""Reading and following the site. Only `tablee site` changes it."""

from collections.abc import AsyncGenerator, Hashable
from datetime import datetime
from functools import lru_cache
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver, subscription
from api.schema.common.presented import presented
from services.accounts.names import Language
from services.site.state import SiteState


@strawberry.type(description="What the operator says to everybody, in one language or both.")
class Announcement:
    en: str | None = described("In English, as plain text.")
    fr: str | None = described("In French, as plain text.")
    until: datetime | None = described("When it ends by itself. Null if it stays until cleared.")


@strawberry.type(description="One of the site's pages, in one language.")
class SitePageTitle:
    name: str = described("Such as `legal` or `privacy`. The page is at `/site/NAME`.")
    language: Language = described("The language that it is written in.")
    title: str = described("Its heading.")


@strawberry.type(description="One of the site's pages, with its text.")
class SitePage(SitePageTitle):
    markdown: str = described("As the operator wrote it.")
    content: str = described(
        "All that follows the title, as a list of nodes in JSON. A node is text, or a list of an"
        " HTML tag, an object of attributes, and its child nodes."
    )


@strawberry.type(description="This server, as its operator has set it up.")
class Site:
    identity: strawberry.Private[Hashable]
    name: str = described("What it is called.")
    contact: str | None = described("How to reach its operator, such as an e-mail address.")
    language: Language | None = described(
        "The language to open in, until a visitor chooses. Null leaves it to their device."
    )
    is_private: bool = described(
        "Whether it has nothing public. Registering then needs an invitation, and a guest can only"
        " join by a code."
    )
    is_in_maintenance: bool = described("Whether games may finish, but no new one may start.")
    announcement: Announcement | None = described("Null if there is none.")
    pages: list[SitePageTitle] = described("Such as its legal notice, once for each language.")


@lru_cache(maxsize=1)  # every open page is given the same
def _present(state: SiteState) -> Site:
    said = state.announcement
    return Site(
        identity=state,
        name=state.name,
        contact=state.contact,
        language=Language[state.language.upper()] if state.language else None,
        is_private=state.is_private,
        is_in_maintenance=state.is_in_maintenance,
        announcement=Announcement(en=said.en, fr=said.fr, until=said.until) if said else None,
        pages=[
            SitePageTitle(name=name, language=Language[language.upper()], title=title)
            for name, language, title in state.pages
        ],
    )


@strawberry.type
class SiteQueries:
    @resolver
    def site(self, info: Info) -> Site:
        """This server's name, contact, pages and announcement."""
        return _present(info.context.services.site.state)

    @resolver
    async def site_page(
        self,
        info: Info,
        name: Annotated[str, argument("One of those in `site.pages`.")],
        language: Annotated[Language, argument("If it lacks this one, the other is given.")],
    ) -> SitePage | None:
        """Null if there is no such page."""
        page = await info.context.services.site.page(name, language.name.lower())
        if page is None:
            return None
        return SitePage(**page._asdict() | {"language": Language[page.language.upper()]})


@strawberry.type
class SiteSubscriptions:
    @subscription
    async def site_updates(self, info: Info) -> AsyncGenerator[Site, None]:
        """`site`, at once and then whenever it changes."""
        return presented(info.context.services.site.follow(), _present)
