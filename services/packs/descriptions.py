"""Says what a figure shows, as one would to a child who cannot see it, without working it out."""

from collections.abc import Sequence
from string import ascii_uppercase

from services.packs.figures import FigureKind

_SHAPES = {
    "en": ("circle", "square", "triangle", "star"),
    "fr": ("rond", "carré", "triangle", "étoile"),
}
_WORDS = {
    "en": {
        "hour": "On a clock, the short hand points to {0} and the long hand points to {1}.",
        "clock": (
            "On a clock, the short hand is between {0} and {1}, and the long hand points to {2}."
        ),
        "money": "In a purse: {0}.",
        "polygon": "A flat shape has straight sides, and its corners are {0}.",
        "ruler": "On a centimetre ruler, a strip goes from the {0} mark to the {1} mark.",
        "pattern": "A pattern goes: {0}.",
        "fraction": "A bar is cut into equal parts. Coloured parts: {0}. White parts: {1}.",
        "dots": "There are {0} rows of {1} dots.",
    },
    "fr": {
        "hour": "Sur une horloge, la petite aiguille est sur le {0} et la grande sur le {1}.",
        "clock": (
            "Sur une horloge, la petite aiguille est entre le {0} et le {1}, "
            "et la grande est sur le {2}."
        ),
        "money": "Dans un porte-monnaie, il y a {0}.",
        "polygon": "Un polygone a pour sommets {0}.",
        "ruler": "Sur une règle graduée en centimètres, une bande va du {0} au {1}.",
        "pattern": "Voici une suite\u00a0: {0}.",
        "fraction": "Une bande est partagée en parts égales\u00a0: {0} en couleur et {1} en blanc.",
        "dots": "Il y a {0} rangées de {1} points.",
    },
}


def describe(kind: FigureKind, values: Sequence[int], language: str) -> str:
    words = _WORDS[language]
    match kind:
        case FigureKind.CLOCK:
            hour, minutes = values
            if minutes == 0:
                return words["hour"].format(hour, 12)
            return words["clock"].format(hour, hour % 12 + 1, minutes // 5)
        case FigureKind.EUROS | FigureKind.POUNDS:
            return words["money"].format(", ".join(_money(kind, value) for value in values))
        case FigureKind.POLYGON:
            return words["polygon"].format(", ".join(ascii_uppercase[: values[0]]))
        case FigureKind.RULER:
            return words["ruler"].format(*values)
        case FigureKind.PATTERN:
            return words["pattern"].format(", ".join(_SHAPES[language][shape] for shape in values))
        case FigureKind.FRACTION:
            coloured, parts = values
            return words["fraction"].format(coloured, parts - coloured)
        case FigureKind.DOTS:
            return words["dots"].format(*values)


def _money(kind: FigureKind, hundredths: int) -> str:
    if kind is FigureKind.POUNDS:
        return f"{hundredths}p" if hundredths < 100 else f"£{hundredths // 100}"
    return f"{hundredths}\u00a0centimes" if hundredths < 100 else f"{hundredths // 100}\u00a0€"
