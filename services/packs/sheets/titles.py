"""What a column's title says, in Tablée's words or in those of another quiz tool's template."""

import re
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache
from string import ascii_lowercase

from msgspec import Struct

from services.packs.sheets.remarks import Words
from services.packs.sheets.text import words

_LONGEST_TITLE = 300
MAX_PLACE = 12


class Column(Enum):
    WORLD = Words("world", "monde")
    PROMPT = Words("question", "question")
    ANSWER = Words("answer", "réponse")
    WRONG = Words("wrong choice", "faux choix")
    CHOICE = Words("choice", "choix")  # right or wrong: the answer's column says which
    SKILL = Words("skill", "compétence")
    LEVEL = Words("level", "niveau")
    ACCENTS = Words("accents", "accents")
    TYPE = Words("type", "type")


_FRENCH = {
    Column.WORLD: "monde",
    Column.PROMPT: "enonce, consigne, intitule, intitule question, affirmation, recto",
    Column.ANSWER: "reponse, bonne reponse, reponse correcte, reponse attendue, reponse juste, "
    "reponse exacte, bon choix, bonne proposition, corrige, verso, vrai faux",
    Column.WRONG: "faux, fausse, fausse reponse, reponse fausse, mauvaise reponse, distracteur, "
    "reponse incorrecte, faux choix, mauvais choix",
    Column.CHOICE: "choix, proposition, reponse possible, reponse proposee",
    Column.SKILL: "competence",
    Column.LEVEL: "niveau, difficulte",
    Column.ACCENTS: "accents comptent",
    Column.TYPE: "type carte, type question",
}
_ENGLISH = {
    Column.WORLD: "world",
    Column.PROMPT: "question, prompt, statement, front",
    Column.ANSWER: "answer, right answer, correct answer, answer correct, correct, correct option, "
    "correct choice, answer key, solution, back, true false",
    # A spreadsheet turns a header typed as "faux" into the boolean FALSE.
    Column.WRONG: "wrong, wrong answer, answer wrong, wrong choice, wrong option, incorrect, "
    "incorrect answer, answer incorrect, incorrect option, distractor, false",
    Column.CHOICE: "choice, option, answer option, answer choice, alternative, possible answer",
    Column.SKILL: "skill",
    Column.LEVEL: "level, difficulty",
    Column.ACCENTS: "accents, accents count",
    Column.TYPE: "type, kind, card type, question type",
}


def _among(spellings: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in spellings.split())


_FILLERS = _among(
    "the of for or de du la le ou text texte choose optional required facultatif facultative "
    "optionnel optionnelle obligatoire"
)
_NUMBERING = _among("number numero no num nb letter lettre id")
_RIGHT = _among("correct correcte right bon bonne juste")
_VERDICTS = _RIGHT | _among("wrong incorrect incorrecte faux fausse mauvais mauvaise")
_MEDIA = _among("image picture photo illustration audio sound son video media")
_DESCRIPTIONS = _among("description alt alternatif legende")
_NEEDLESS = _among(
    "note comment commentaire remarque explanation explication feedback hint indice time temps "
    "duree second seconde point score source"
)
# Where a template's advice begins: "Answer 3 (Optional)", "Question - max 120 characters".
_ADVICE = re.compile(r"\s[-–—]\s|[(\[:,]|\b(?=max|choose at)", re.IGNORECASE)
_STEP = re.compile(r"\d\.\s+(?=\w)")  # "3. Question:"
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
_NUMBER_SIGN = re.compile(r"#|\b[nN][°º]")
_ASKS_FOR_A_PLACE = re.compile(r"at least one|au moins une|\b1 ?[-–] ?\d\b|\ba ?[-–] ?[c-f]\b")


def place_of(label: str) -> int | None:
    """Both `b` and `2` are the second place."""
    if len(label) == 1 and label in ascii_lowercase[:MAX_PLACE]:
        return ascii_lowercase.index(label) + 1
    return int(label) if re.fullmatch("[0-9]{1,2}", label) else None


class Title(Struct, frozen=True):
    column: Column | None = None
    place: int | None = None  # 2 for "Answer 2" and for "B"
    name: str = ""  # without numbering, plurals and advice; empty for "B"
    says_right: bool = False
    asks_for_place: bool = False  # "Correct answer (give its number)"
    is_media: bool = False
    is_description: bool = False  # of a picture
    is_needless: bool = False  # a time limit, an explanation, the cards' numbers
    has_verdict: bool = False

    @property
    def is_french(self) -> bool:
        return self.name in _IN_FRENCH and self.name not in _IN_ENGLISH

    @property
    def is_true_or_false(self) -> bool:
        return self.name in ("true false", "vrai faux")

    @property
    def is_unclear(self) -> bool:
        """Unknown, yet so like a known title that skipping its column could spoil the cards."""
        if self.column or self.is_media or self.is_description or self.is_needless:
            return False
        return self.has_verdict or bool(get_close_matches(self.name, _USUAL, n=1, cutoff=0.75))


@lru_cache(maxsize=1024)
def title_of(text: str) -> Title:
    if len(text) > _LONGEST_TITLE:
        return Title()
    text = text[step.end() :] if (step := _STEP.match(text)) else text
    text = _CAMEL_CASE.sub(" ", text)
    head = next((part for part in _ADVICE.split(text) if _name(part) or _place(part)), "")
    # The whole title comes first, or "Answer (wrong)" would be taken for the answer.
    name = _name(text) if _name(text) in _KNOWN else _name(head)
    said = _among(" ".join(words(text)))
    numbers = bool(said & _NUMBERING or _NUMBER_SIGN.search(text))
    column, place = _KNOWN.get(name), _place(head)
    if column is Column.PROMPT and _is_numbering(head):
        return Title(is_needless=True)
    if not name and place and len(words(head)) == 1:
        column = Column.CHOICE
    return Title(
        column,
        place,
        name,
        says_right=bool(_among(name) & _RIGHT),
        asks_for_place=numbers or bool(_ASKS_FOR_A_PLACE.search(text.lower())),
        is_media=bool(said & _MEDIA),
        is_description=bool(said & _DESCRIPTIONS),
        is_needless=bool(said & _NEEDLESS) or (numbers and not name),
        has_verdict=bool(said & _VERDICTS),
    )


def subject_of(text: str) -> Title:
    """The title that "wrong 1 picture" or "description de l'image" speaks of, if any."""
    about = _MEDIA | _DESCRIPTIONS | _FILLERS | {"l"}
    return title_of(" ".join(it for it in words(text) if it.removesuffix("s") not in about))


def _is_numbering(head: str) -> bool:
    return bool(_NUMBER_SIGN.search(head) or _among(" ".join(words(head))) & _NUMBERING)


def _name(title: str) -> str:
    """`Faux n° 1`, `faux A` and `Réponse(s)` lose their numbering and their plural."""
    kept = (word.removesuffix("s") for word in words(title) if len(word) > 1 and word.isalpha())
    return " ".join(word for word in kept if word not in _FILLERS and word not in _NUMBERING)


def _place(head: str) -> int | None:
    return next((place for word in words(head)[-1:] if (place := place_of(word))), None)


def _by_name(titles: dict[Column, str]) -> dict[str, Column]:
    return {_name(title): column for column in titles for title in titles[column].split(", ")}


_IN_FRENCH, _IN_ENGLISH = _by_name(_FRENCH), _by_name(_ENGLISH)
_KNOWN = _IN_FRENCH | _IN_ENGLISH
_USUAL = [_name(name) for column in Column for name in column.value] + [
    "wrong",
    "faux",
    "bonne reponse",
    "correct answer",
]
