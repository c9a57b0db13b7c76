"""A class's progress as a spreadsheet."""

from collections.abc import Iterator

from api.schema.common.downloads import Download
from services.accounts.names import Language
from services.classes.assessment import Trend
from services.classes.progress import ClassReport, PupilReport
from services.runtime.spreadsheets import spreadsheet

_COLUMNS = {
    "en": ("Pupil", "Level", "Skill", "Tried", "Passed", "Unanswered", "Passed (%)", "Trend"),
    "fr": (
        *("Élève", "Niveau", "Compétence", "Tentées", "Réussies"),
        *("Sans réponse", "Réussite (%)", "Tendance"),
    ),
}
_ALL_SKILLS = {"en": "All skills", "fr": "Toutes les compétences"}
_NO_SKILL = {"en": "Other cards", "fr": "Autres cartes"}
_TRENDS = {
    "en": {Trend.RISING: "Rising", Trend.STEADY: "Steady", Trend.FALLING: "Falling"},
    "fr": {Trend.RISING: "En progrès", Trend.STEADY: "Stable", Trend.FALLING: "En baisse"},
}


def progress_sheet(report: ClassReport, language: Language) -> Download:
    code = language.name.lower()
    rows = [row for pupil in report.pupils for row in _rows(pupil, code)]
    return Download.of(
        "tablee-progress.csv", "text/csv", spreadsheet([_COLUMNS[code], *rows], code)
    )


def _rows(report: PupilReport, code: str) -> Iterator[tuple[str | int, ...]]:
    for skill, tally in [(_ALL_SKILLS[code], report.total), *report.skills.items()]:
        trend = tally.trend
        yield (
            report.pupil.name,
            report.pupil.level or "",
            skill or _NO_SKILL[code],
            tally.tried,
            tally.passed,
            tally.unanswered,
            round(100 * tally.passed / tally.tried) if tally.has_enough_tries else "",
            _TRENDS[code][trend] if trend else "",
        )
