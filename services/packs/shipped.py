"""The packs that ship: a folder of `cards/` for each language, and two files for each deck."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from domain.mayage.pack import UMBRELLA, WORLD_KEYS, Card, Deck, Pack, Template, World
from services.packs.figures import Figure
from services.packs.series import Series

DEFAULT_LANGUAGE = "fr"
PACK_NAMES = {"fr": "Cartes en français", "en": "Cards in English"}


class _WrittenCard(Struct, kw_only=True, forbid_unknown_fields=True):
    key: str
    level: int
    skill: str
    prompt: str
    answers: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    performed: bool = False
    accents_count: bool = False


class _DeckFile(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    object: str = ""
    cards: tuple[_WrittenCard, ...]
    templates: tuple[Template, ...] = ()


class _SeriesFile(Struct, forbid_unknown_fields=True):
    series: tuple[Series, ...]


@cache
def shipped_pack(language: str) -> Pack:
    """Its id is its language."""
    return Pack(
        id=language,
        name=PACK_NAMES[language],
        language=language,
        worlds=tuple(_world(language, key) for key in WORLD_KEYS),
        umbrella=_world(language, UMBRELLA).cards,
    )


@cache
def shipped_prompts(language: str, deck: str) -> dict[str, str]:
    """By the card's key."""
    return {card.key: card.prompt for card in shipped_pack(language).deck(deck)}


def figure_for(prompt: str) -> Figure | None:
    """The drawing that this prompt describes, in whichever pack a game has pinned."""
    return _figures().get(_plain(prompt))


@cache
def _figures() -> dict[str, Figure]:
    return {
        _plain(figure.prompt): figure
        for language in PACK_NAMES
        for key in (*WORLD_KEYS, UMBRELLA)
        for series in _series(language, key)
        for figure in series.figures(language)
    }


def _plain(prompt: str) -> str:
    """As it is read from a sheet, so that a teacher's copy of a card is drawn too."""
    return prompt.replace("\u00a0", " ").replace("’", "'")


def _world(language: str, key: str) -> World:
    file = msgspec.convert(_read(f"{language}/{key}.toml"), _DeckFile)
    cards: Deck = (
        *(Card.written(**msgspec.structs.asdict(card)) for card in file.cards),
        *file.templates,
        *(card for series in _series(language, key) for card in series.cards(key, language)),
    )
    return World(key=key, name=file.name, object=file.object, cards=cards)


@cache
def _series(language: str, key: str) -> tuple[Series, ...]:
    return msgspec.convert(_read(f"{language}/series/{key}.toml"), _SeriesFile).series


def _read(path: str) -> object:
    return tomllib.loads((files(__package__) / "cards" / path).read_text(encoding="utf-8"))
