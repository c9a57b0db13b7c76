"""The standings as a spreadsheet."""

from collections.abc import Awaitable, Callable, Sequence

from domain.refusals import Refusal
from infra.stores.players import Profile
from services.runtime.errors import Refused
from services.runtime.spreadsheets import spreadsheet
from services.tournaments.names import TournamentNames
from services.tournaments.views import TournamentView

_HEADERS = {
    "en": ("Rank", "Player", "Nickname", "Points", "Tie-break", "Games", "Byes"),
    "fr": ("Rang", "Joueur", "Surnom", "Points", "Départage", "Parties", "Exemptions"),
}
_DECIMAL_MARKS = {"en": ".", "fr": ","}


async def standings_sheet(
    view: TournamentView,
    language: str,
    profiles_of: Callable[[list[str]], Awaitable[Sequence[Profile]]],
    names: TournamentNames,
) -> bytes:
    language = language.lower()
    if language not in _HEADERS:
        raise Refused(Refusal.invalid("UNKNOWN_SHEET_LANGUAGE", "Set language to en or fr."))
    standings = view.snapshot.standings.values()
    profiles = await profiles_of([each.player for each in standings])
    nicknames = await names.of_entrants([(view, each.player) for each in standings])
    rows = [
        (
            *(each.rank, profile.name, nickname or "", each.points),
            f"{each.tie_break:.2f}".replace(".", _DECIMAL_MARKS[language]),
            *(each.played, each.byes),
        )
        for each, profile, nickname in zip(standings, profiles, nicknames, strict=True)
    ]
    return spreadsheet([_HEADERS[language], *rows], language)
