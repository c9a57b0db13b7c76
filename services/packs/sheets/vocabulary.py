"""The values that the columns level, accents and type may hold."""

from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from domain.mayage.pack import LEVELS
from services.packs.sheets.remarks import Words
from services.packs.sheets.titles import Column

T = TypeVar("T")


class CardType(Enum):
    CHOICE = auto()
    TRUE_OR_FALSE = auto()
    NUMBER = auto()
    TEXT = auto()
    PERFORMED = auto()


class Vocabulary(NamedTuple, Generic[T]):
    column: Column
    expected: Words
    meanings: dict[str, T | None]


def _meaning(value: T, spellings: str) -> dict[str, T]:
    return dict.fromkeys(spellings.split(", "), value)


LEVEL: Vocabulary[int] = Vocabulary(
    Column.LEVEL,
    Words("1, 2 or 3", "1, 2 ou 3"),
    {
        **{f"{word}{level}": level for word in ("", "niveau ", "level ") for level in LEVELS},
        **_meaning(1, "facile, easy"),
        **_meaning(2, "moyen, medium"),
        **_meaning(3, "difficile, hard"),
        **_meaning(None, "tous, all"),
    },
)
ACCENTS: Vocabulary[bool] = Vocabulary(
    Column.ACCENTS,
    Words("yes or no", "oui ou non"),
    {
        **_meaning(True, "oui, o, yes, y, vrai, true, x, 1"),
        **_meaning(False, "non, n, no, faux, false, 0"),
    },
)
TYPE: Vocabulary[CardType] = Vocabulary(
    Column.TYPE,
    Words(
        "choice, true/false, number, text or perform", "choix, vrai/faux, nombre, texte ou à jouer"
    ),
    {
        **_meaning(CardType.CHOICE, "choix, choix multiple, choix unique, qcm, qcu, choice"),
        **_meaning(CardType.CHOICE, "multiple choice, single choice, multichoice, mc, mcq"),
        **_meaning(CardType.CHOICE, "checkbox, quiz"),
        **_meaning(CardType.TRUE_OR_FALSE, "vrai faux, vrai ou faux, v f, vf"),
        **_meaning(CardType.TRUE_OR_FALSE, "true false, true or false, truefalse, t f, tf"),
        **_meaning(CardType.NUMBER, "nombre, numerique, number, numeric, numerical"),
        **_meaning(CardType.TEXT, "texte, reponse courte, texte a trous, question ouverte, text"),
        **_meaning(CardType.TEXT, "short answer, fill in the blank, open ended, type answer"),
        **_meaning(CardType.PERFORMED, "a jouer, jouer, action, oral, a dire, dire, parler"),
        **_meaning(CardType.PERFORMED, "mime, mimer, a mimer, dessin, dessiner, a dessiner"),
        **_meaning(CardType.PERFORMED, "perform, performed, speak, spoken, say, draw, drawing"),
        **_meaning(None, "question"),
    },
)
