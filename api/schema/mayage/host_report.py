"""A host's report on a private game of Mayage."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.downloads import Download
from api.schema.common.enums import Color
from api.schema.common.players import load_player
from api.schema.mayage.cards import Card, pack_of
from domain.mayage import report
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Pack
from domain.table.actor_kinds import with_actor_kinds
from services.accounts.names import Language
from services.analytics.game_reports import commands_of, require_host_of_private_game
from services.analytics.spreadsheets import spreadsheet
from services.play.views import GameView

_HEADERS = {
    "fr": ("Couleur", "Joueur", "Compétence", "Cartes tentées", "Cartes réussies", "À revoir"),
    "en": ("Colour", "Player", "Skill", "Cards tried", "Cards passed", "Missed"),
}
_FRENCH_COLORS = {"RED": "Rouge", "YELLOW": "Jaune", "GREEN": "Vert", "BLUE": "Bleu"}
_NOTHING_TRIED = report.SkillResult(None, 0, ())


@strawberry.type(description="A card that a seat did not pass.")
class MissedCard:
    color: Color = described("The seat.")
    card: Card = described("The card, with its skill and its solution.")
    timed_out: bool = described("Whether the seat ran out of time.")


@strawberry.type(description="How one seat did at one skill.")
class SkillResult:
    color: Color = described("The seat.")
    skill: str | None = described("Null for the cards that name none.")
    tried: int = described("The cards settled. A race that ended before the answer is left out.")
    passed: int = described("Those that the seat got right.")


@strawberry.type(description="The cards that have been settled in a game, by seat and skill.")
class HostReport:
    view: strawberry.Private[GameView]
    pack: strawberry.Private[Pack]
    by_seat: strawberry.Private[dict[Color, list[report.SkillResult]]]

    @resolver
    def results(self) -> list[SkillResult]:
        """By seat, in the order of play, and then by the name of each skill that it tried."""
        return [
            SkillResult(color=color, skill=result.skill, tried=result.tried, passed=result.passed)
            for color, results in self.by_seat.items()
            for result in results
        ]

    @resolver
    def missed(self) -> list[MissedCard]:
        """In the same order."""
        return [
            MissedCard(color=color, card=Card.of(miss.drawn, self.pack), timed_out=miss.timed_out)
            for color, results in self.by_seat.items()
            for result in results
            for miss in result.missed
        ]

    @resolver
    async def csv(
        self,
        info: Info,
        language: Annotated[
            Language, argument("Of the header, and of the spreadsheet: FR has semicolons.")
        ] = Language.FR,
    ) -> Download:
        """Both as one file, with a row for each seat and skill."""
        code = language.name.lower()
        rows: list[tuple[str | int, ...]] = [_HEADERS[code]]
        for color, results in self.by_seat.items():
            seat = _FRENCH_COLORS[color] if code == "fr" else color.title()
            name = await _name_at(info, self.view, color)
            rows += [(seat, name, *_cells(result)) for result in results or [_NOTHING_TRIED]]
        return Download.of("mayage-report.csv", "text/csv", spreadsheet(rows, code))


def _cells(result: report.SkillResult) -> tuple[str | int, ...]:
    missed = " | ".join(miss.card.prompt for miss in result.missed)
    return (result.skill or "", result.tried, result.passed, missed)


async def _name_at(info: Info, view: GameView, color: Color) -> str:
    seat = view.table.seat(color)
    kept = view.nickname_of(seat)
    nickname = await info.context.loaders.typed_texts.load(kept) if kept else None
    return nickname or (await load_player(info, seat.player)).name


@strawberry.type
class HostReportQueries:
    @resolver
    async def host_report(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, argument("A private game that the viewer hosts.")],
    ) -> HostReport | None:
        """Null if the viewer can see no such game of Mayage. Refused to all but its host."""
        viewer = await info.context.viewer()
        view = await info.context.services.play.games.find(game_id, viewer, is_invited=False)
        if view is None or not isinstance(options := view.table.options, MayageOptions):
            return None
        require_host_of_private_game(view)
        pack = await pack_of(info, view.table)
        results = report.report(options, with_actor_kinds(commands_of(view)), pack)
        by_seat = {color: results.get(color, []) for color in view.table.colors}
        return HostReport(view=view, pack=pack, by_seat=by_seat)
