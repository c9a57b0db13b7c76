"""The privacy page that a site has until its operator writes their own."""

from pathlib import Path
from string import Template

from infra.settings import DAY, Settings
from infra.stores.site import Page
from services.site.markdown import read_document

NAME = "privacy"
LANGUAGES = ("en", "fr")

_FOLDER = Path(__file__).with_name("pages")
_UNITS = {
    "en": {DAY: "day", 3600: "hour", 60: "minute", 1: "second"},
    "fr": {DAY: "jour", 3600: "heure", 60: "minute", 1: "seconde"},
}


def shipped_pages(settings: Settings) -> dict[str, Page]:
    """By language. A duration that the operator can set is the one that they have set."""
    pages = {}
    for language in LANGUAGES:
        markdown = Template((_FOLDER / f"{NAME}.{language}.md").read_text("utf-8")).substitute(
            token_life=_duration(settings.token_seconds, language),
            typed_text_life=_duration(settings.typed_text_seconds, language),
        )
        pages[language] = Page(NAME, language, *read_document(markdown.encode()))
    return pages


def _duration(seconds: int, language: str) -> str:
    unit = next(each for each in _UNITS[language] if seconds % each == 0)
    return f"{seconds // unit} {_UNITS[language][unit]}{'s' * (seconds > unit)}"
