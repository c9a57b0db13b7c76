"""Which deck a world's name stands for."""

from collections.abc import Iterable
from difflib import get_close_matches

from domain.mayage.pack import UMBRELLA, WORLD_KEYS
from services.packs.sheets.text import words

DECK_KEYS = (*WORLD_KEYS, UMBRELLA)
# In the order of DECK_KEYS: the name in the shipped pack, then its short forms.
_NAMES = {
    "fr": (
        ("Nombres",),
        ("Mots",),
        ("Formes et mesures", "Formes", "Mesures"),
        ("Temps",),
        ("Nature",),
        ("Corps", "Corps humain"),
        ("Logique",),
        ("Parapluie",),
    ),
    "en": (
        ("Numbers",),
        ("Words",),
        ("Shapes and measures", "Shapes", "Measures"),
        ("Time",),
        ("Nature",),
        ("Body", "Human body"),
        ("Logic",),
        ("Umbrella",),
    ),
}
_ARTICLES = ("le", "la", "les", "l", "the")


def _identity(name: str) -> str:
    kept = [word for word in words(name) if word not in ("et", "and")]
    if len(kept) > 1 and kept[0] in _ARTICLES:
        del kept[0]
    return " ".join(word.removesuffix("s") for word in kept) or name


_KEYS = {
    language: {
        _identity(name): key for key, names in zip(DECK_KEYS, decks, strict=True) for name in names
    }
    for language, decks in _NAMES.items()
}


def deck_named(name: str) -> str:
    """The key of a known deck. Otherwise a text that is no key, the same for all its spellings."""
    identity = _identity(name)
    return _KEYS["fr"].get(identity) or _KEYS["en"].get(identity) or f"?{identity}"


def usual_name(key: str, language: str) -> str:
    return _NAMES[language][DECK_KEYS.index(key)][0]


def meant_by(name: str) -> str | None:
    """The known world of which a name could be a misspelling."""
    names = {_identity(it): it for decks in _NAMES.values() for deck in decks for it in deck}
    closest = get_close_matches(_identity(name), names, n=1, cutoff=0.7)
    return names[closest[0]] if closest else None


def language_of(names: Iterable[str | None]) -> str | None:
    """The language of most known worlds, or else of the umbrella's name, if either tells."""
    identities = {_identity(name) for name in set(names) if name}
    votes = {
        language: sum(1 if keys[known] == UMBRELLA else 2 for known in identities & keys.keys())
        for language, keys in _KEYS.items()
    }
    return None if votes["fr"] == votes["en"] else max(votes, key=votes.__getitem__)
