"""`tablee pack`: a teacher's spreadsheet, checked without a server."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from domain.mayage.pack import Card
    from services.packs.sheets import Remark, Sheet

_ROW = {"en": "Row {}: ", "fr": "Ligne {} : "}
_WARNING = {"en": "Warning: ", "fr": "Attention : "}


@click.group()
def pack() -> None:
    """Write and check packs of Mayage cards."""


@pack.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--language",
    type=click.Choice(["fr", "en"]),
    default="en",
    show_default=True,
    help="Of the problems and warnings.",
)
def check(file: Path, language: str) -> None:
    """Print the cards in FILE (.csv, .xlsx, .ods or .xls) as they are read, or its problems."""
    from services.packs.assembly import assemble
    from services.packs.sheets import MAX_UPLOAD_BYTES, read_sheet

    try:
        with file.open("rb") as stream:
            sheet = read_sheet(stream.read(MAX_UPLOAD_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"Cannot read {str(file)!r}: {error.strerror}.") from error
    warnings = sheet.warnings
    if sheet.cards:
        language_of_cards, only_mine = sheet.settings.language, sheet.settings.only_my_cards
        made = assemble(
            sheet, pack_id="", name="", language=language_of_cards, only_my_cards=only_mine
        )
        warnings = made.warnings
    for problem in sheet.problems:
        click.echo(_line(problem, language), err=True)
    for warning in warnings:
        click.echo(_WARNING[language] + _line(warning, language), err=True)
    if sheet.problems:
        sys.exit(1)
    # As bytes, so that the text is the same whatever the locale.
    click.echo("\n".join(_listing(sheet)).encode())


@pack.command()
@click.option("--language", type=click.Choice(["fr", "en"]), default="fr", show_default=True)
def template(language: str) -> None:
    """Print a .csv file to start from."""
    from services.packs import sheets

    click.echo(sheets.template(language), nl=False)


def _line(remark: "Remark", language: str) -> str:
    place = "" if remark.row is None else _ROW[language].format(remark.row)
    return place + (remark.words.in_language(language))


def _listing(sheet: "Sheet") -> Iterator[str]:
    from services.packs.sheets.worlds import DECK_KEYS, deck_named, language_of, usual_name

    language = language_of(entry.world for entry in sheet.cards) or "fr"
    names = {key: usual_name(key, language) for key in DECK_KEYS}
    for entry in sheet.cards:
        world = entry.world and names.setdefault(deck_named(entry.world), entry.world)
        yield f"[{world}] {entry.card.question}" if world else entry.card.question
        yield from (f"  {label}: {value}" for label, value in _details(entry.card) if value)
        yield ""
    yield "1 card" if len(sheet.cards) == 1 else f"{len(sheet.cards)} cards"


def _details(card: "Card") -> list[tuple[str, object]]:
    return [
        ("type", "perform" if card.needs_game_master else card.kind.lower()),
        ("answer", " | ".join(card.answers)),
        ("wrong", " | ".join(choice for choice in card.choices if choice not in card.answers)),
        ("pictures", " | ".join(picture.description for picture in card.pictures)),
        ("skill", card.skill),
        ("level", card.level),
        ("accents", card.accents_count and "yes"),
    ]
