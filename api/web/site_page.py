"""Puts the operator's site in the page, so that the first paint has its name and language."""

from functools import lru_cache
from html import escape

from msgspec import json

from api.web.bundle import Asset
from services.site.state import DEFAULT_NAME, SiteState


@lru_cache(maxsize=1)
def page_for(page: Asset, state: SiteState) -> Asset:
    """In the shape of GraphQL's `Site`, which the page then follows."""
    said = state.announcement
    site = {
        "name": state.name,
        "contact": state.contact,
        "language": state.language and state.language.upper(),
        "isPrivate": state.is_private,
        "isInMaintenance": state.is_in_maintenance,
        "announcement": said and {"en": said.en, "fr": said.fr},
        "pages": [each._asdict() | {"language": each.language.upper()} for each in state.pages],
    }
    name, html = escape(state.name), page.content.decode()
    html = html.replace('data-site=""', f'data-site="{escape(json.encode(site).decode())}"', 1)
    html = html.replace(f"<title>{DEFAULT_NAME}<", f"<title>{name}<", 1)
    html = html.replace(f'content="{DEFAULT_NAME}"', f'content="{name}"', 1)
    return Asset.of(html.encode(), ".html")
