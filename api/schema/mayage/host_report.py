"""The report on a private game of Mayage, for whoever opened its table."""

from datetime import datetime
from typing import Annotated

import strawberry
from msgspec.structs import replace

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.downloads import Download
from api.schema.common.enums import Color
from api.schema.common.players import load_player
from api.schema.mayage import report_words as words
from api.schema.mayage.cards import Card, pack_of
from api.schema.mayage.report_words import say
from domain.mayage import report
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Pack
from domain.mayage.report import Outcome
from services.accounts.names import Language
from services.play.hosted_games import HostedGame
from services.runtime.spreadsheets import spreadsheet

_NOTHING_TRIED = report.SkillResult(None, 0, ())
FILE_LANGUAGE = argument("Of the header, and of the spreadsheet: FR has semicolons.")

publish_enum(
    Outcome,
    "How a seat did at a card.",
    {
        Outcome.PASSED: "It was right.",
        Outcome.FAILED: "It was wrong.",
        Outcome.TIMED_OUT: "It ran out of time.",
        Outcome.UNANSWERED: "The game master settled the card before it had answered.",
    },
    name="AnswerOutcome",
)


@strawberry.type(description="A card that a seat did not pass.")
class MissedCard:
    color: Color = described("The seat.")
    card: Card = described("The card, with its skill and its solution.")
    timed_out: bool = described("Whether the seat ran out of time.")


@strawberry.type(description="How one seat did at one skill.")
class SkillResult:
    color: Color = described("The seat.")
    skill: str | None = described("Null for the cards that name none.")
    tried: int = described("The cards settled, without those settled before the seat's answer.")
    passed: int = described("Those that the seat got right.")


@strawberry.type(description="What one seat answered to one card.")
class ReportedAnswer:
    color: Color = described("The seat.")
    card: Card = described("The card, with its skill and its solution.")
    given: str | None = described("Null if nothing was chosen or typed, or the text has expired.")
    outcome: Outcome = described("How it went.")
    at: datetime = described("When the seat answered, or else when the card was settled.")


@strawberry.type(description="Who began the game in a seat.")
class ReportedSeat:
    color: Color = described("The seat.")
    name: str = described("The nickname, the player's name, or the pawn's on a shared device.")


@strawberry.type(
    description="The cards that have been settled in a game. A bot that took over is left out."
)
class HostReport:
    game: strawberry.Private[HostedGame]
    pack: strawberry.Private[Pack]
    by_seat: strawberry.Private[dict[Color, list[report.Answer]]]
    opened_at: datetime = described("When the table was opened.")

    @resolver
    async def seats(
        self, info: Info, language: Annotated[Language, argument("Of the names.")] = Language.FR
    ) -> list[ReportedSeat]:
        """In the order of play."""
        names = await _names(info, self.game, language)
        return [ReportedSeat(color=color, name=names[color]) for color in self.by_seat]

    @resolver
    def results(self) -> list[SkillResult]:
        """By seat, in the order of play, and then by the name of each skill that it tried."""
        return [
            SkillResult(color=color, skill=result.skill, tried=result.tried, passed=result.passed)
            for color, answers in self.by_seat.items()
            for result in report.by_skill(answers)
        ]

    @resolver
    def missed(self) -> list[MissedCard]:
        """In the same order."""
        return [
            MissedCard(
                color=color,
                card=_card(miss, self.pack),
                timed_out=miss.outcome is Outcome.TIMED_OUT,
            )
            for color, answers in self.by_seat.items()
            for result in report.by_skill(answers)
            for miss in result.missed
        ]

    @resolver
    async def answers(self, info: Info) -> list[ReportedAnswer]:
        """By seat, and then oldest first. A race that ended before the answer is left out."""
        return await _answers(info, self)

    @resolver
    async def csv(
        self, info: Info, language: Annotated[Language, FILE_LANGUAGE] = Language.FR
    ) -> Download:
        """`results` and `missed` as one file, with a row for each seat and skill."""
        names = await _names(info, self.game, language)
        rows = [
            (say(words.COLORS[color], language), names[color], *_cells(result))
            for color, answers in self.by_seat.items()
            for result in report.by_skill(answers) or [_NOTHING_TRIED]
        ]
        return _file("mayage-report.csv", words.SKILL_COLUMNS, rows, language)

    @resolver
    async def answers_csv(
        self, info: Info, language: Annotated[Language, FILE_LANGUAGE] = Language.FR
    ) -> Download:
        """`answers` as a file, with a row for each."""
        names = await _names(info, self.game, language)
        rows: list[tuple[str | int, ...]] = [
            (
                f"{it.at:%Y-%m-%d %H:%M}",
                say(words.COLORS[it.color], language),
                names[it.color],
                it.card.skill or "",
                it.card.prompt,
                it.given or "",
                it.card.solution or "",
                say(words.OUTCOMES[it.outcome], language),
            )
            for it in await _answers(info, self)
        ]
        name = f"mayage-answers-{self.opened_at:%Y-%m-%d}.csv"
        return _file(name, words.ANSWER_COLUMNS, rows, language)


def _card(answer: report.Answer, pack: Pack) -> Card:
    return Card.of(replace(answer.drawn, shows_solution=True), pack)


async def _answers(info: Info, found: HostReport) -> list[ReportedAnswer]:
    answers = [answer for of_seat in found.by_seat.values() for answer in of_seat]
    kept = [found.game.text_of(answer.command) for answer in answers if answer.is_typed]
    texts = iter(await info.context.loaders.typed_texts.load_many(kept))
    return [
        ReportedAnswer(
            color=answer.color,
            card=_card(answer, found.pack),
            given=next(texts) if answer.is_typed else answer.choice,
            outcome=answer.outcome,
            at=found.game.time_of(answer.command),
        )
        for answer in answers
    ]


async def _names(info: Info, game: HostedGame, language: Language) -> dict[Color, str]:
    names = {}
    for seat in game.seats:
        kept = game.nickname_of(seat)
        if nickname := kept and await info.context.loaders.typed_texts.load(kept):
            names[seat.color] = nickname
        elif seat.bot_level:
            names[seat.color] = say(words.BOTS[seat.bot_level], language)
        elif sum(other.player == seat.player for other in game.seats) > 1:
            names[seat.color] = say(words.PAWNS[seat.color], language)
        else:
            player = await load_player(info, seat.player)
            former = say(words.FORMER_PLAYER, language)
            names[seat.color] = former if player.is_erased else player.name
    return names


def _cells(result: report.SkillResult) -> tuple[str | int, ...]:
    missed = " | ".join(miss.card.prompt for miss in result.missed)
    return (result.skill or "", result.tried, result.passed, missed)


def _file(
    name: str,
    columns: tuple[words.Translated, ...],
    rows: list[tuple[str | int, ...]],
    language: Language,
) -> Download:
    header = [say(column, language) for column in columns]
    return Download.of(name, "text/csv", spreadsheet([header, *rows], language.name.lower()))


@strawberry.type
class HostReportQueries:
    @resolver
    async def host_report(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, argument("A private game that the viewer opened.")],
    ) -> HostReport | None:
        """For whoever opened the table, even once they have left it. Its other members are refused.

        Null if the viewer can see no such game of Mayage.
        """
        viewer = await info.context.viewer()
        game = await info.context.services.play.games.hosted(game_id, viewer, MayageOptions)
        if game is None:
            return None
        options, pack = game.table.options, await pack_of(info, game.table)
        assert isinstance(options, MayageOptions)
        by_seat: dict[Color, list[report.Answer]] = {color: [] for color in game.table.colors}
        for answer in report.answers(options, game.commands, pack):
            by_seat[answer.color].append(answer)
        return HostReport(game=game, pack=pack, by_seat=by_seat, opened_at=game.time_of(0))
