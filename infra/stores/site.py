"""What the operator has set, and their pages."""

from datetime import datetime
from typing import NamedTuple, TypedDict, Unpack

from infra.postgres.database import Database


class StoredSite(NamedTuple):
    name: str | None = None
    contact: str | None = None
    address: str | None = None
    language: str | None = None
    is_in_maintenance: bool = False
    announcement_en: str | None = None
    announcement_fr: str | None = None
    announced_until: datetime | None = None


class Changes(TypedDict, total=False):
    name: str | None
    contact: str | None
    address: str | None
    language: str | None
    is_in_maintenance: bool
    announcement_en: str | None
    announcement_fr: str | None
    announced_until: datetime | None


class PageTitle(NamedTuple):
    name: str
    language: str
    title: str


class Page(NamedTuple):
    name: str
    language: str
    title: str
    markdown: str
    content: str


_PAGE = f"""
    SELECT {", ".join(Page._fields)} FROM site_pages WHERE name = $1
    ORDER BY language = $2 DESC LIMIT 1
"""
_PUT_PAGE = f"""
    INSERT INTO site_pages ({", ".join(Page._fields)}) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (name, language) DO UPDATE SET title = $3, markdown = $4, content = $5
"""
_REMOVE_PAGE = """
    DELETE FROM site_pages WHERE name = $1 AND language = coalesce($2, language) RETURNING true
"""


class SiteStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self) -> StoredSite:
        rows = await self._database.fetch(f"SELECT {', '.join(StoredSite._fields)} FROM site")
        return StoredSite(*rows[0]) if rows else StoredSite()

    async def change(self, **changes: Unpack[Changes]) -> None:
        columns = ", ".join(changes)
        values = ", ".join(f"${number + 1}" for number in range(len(changes)))
        await self._database.fetch(
            f"INSERT INTO site ({columns}) VALUES ({values})"
            f" ON CONFLICT (only_row) DO UPDATE SET ({columns}) = ROW({values})",
            *changes.values(),
        )

    async def titles(self) -> list[PageTitle]:
        rows = await self._database.fetch("SELECT name, language, title FROM site_pages")
        return [PageTitle(*row) for row in rows]

    async def page(self, name: str, language: str) -> Page | None:
        """In another language, if it is not written in that one."""
        rows = await self._database.fetch(_PAGE, name, language)
        return Page(*rows[0]) if rows else None

    async def put_page(self, page: Page) -> None:
        await self._database.fetch(_PUT_PAGE, *page)

    async def remove_page(self, name: str, language: str | None) -> bool:
        """None is every language."""
        return bool(await self._database.fetch(_REMOVE_PAGE, name, language))
