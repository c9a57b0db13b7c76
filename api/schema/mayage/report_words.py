"""The words of a report's files. Seats are named as the web client names them."""

from domain.actors import BotLevel
from domain.colors import Color
from domain.mayage.report import Outcome
from services.accounts.names import Language

Translated = tuple[str, str]  # in English and in French

SKILL_COLUMNS = (
    ("Colour", "Couleur"),
    ("Player", "Joueur"),
    ("Skill", "Compétence"),
    ("Cards tried", "Cartes tentées"),
    ("Cards passed", "Cartes réussies"),
    ("Missed", "À revoir"),
)
ANSWER_COLUMNS = (
    ("Date (UTC)", "Date (UTC)"),
    *SKILL_COLUMNS[:3],
    ("Question", "Question"),
    ("Answer given", "Réponse donnée"),
    ("Solution", "Solution"),
    ("Result", "Résultat"),
)
COLORS = {
    Color.RED: ("Red", "Rouge"),
    Color.YELLOW: ("Yellow", "Jaune"),
    Color.GREEN: ("Green", "Vert"),
    Color.BLUE: ("Blue", "Bleu"),
}
PAWNS = {
    Color.RED: ("Red fox", "Renard rouge"),
    Color.YELLOW: ("Yellow chick", "Poussin jaune"),
    Color.GREEN: ("Green frog", "Grenouille verte"),
    Color.BLUE: ("Blue rabbit", "Lapin bleu"),
}
BOTS = {
    BotLevel.EASY: ("Little bot", "Petit robot"),
    BotLevel.MEDIUM: ("Clever bot", "Robot malin"),
    BotLevel.HARD: ("Champion bot", "Robot champion"),
}
FORMER_PLAYER = ("Former player", "Ancien joueur")
OUTCOMES = {
    Outcome.PASSED: ("Right", "Juste"),
    Outcome.FAILED: ("Wrong", "Erreur"),  # a spreadsheet would take "Faux" for a boolean
    Outcome.TIMED_OUT: ("Out of time", "Temps écoulé"),
    Outcome.UNANSWERED: ("Not answered", "Sans réponse"),
}


def say(words: Translated, language: Language) -> str:
    english, french = words
    return french if language is Language.FR else english
