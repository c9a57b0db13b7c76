"""What is said of a pack's pictures, once each of its cards is sound."""

from collections.abc import Iterator, Mapping, Sequence

from services.packs.sheets.limits import MAX_PICTURE_BYTES, MAX_PICTURES, MEGABYTE
from services.packs.sheets.messages import pictures as say
from services.packs.sheets.remarks import Remark
from services.packs.sheets.sheet import SheetCard
from services.packs.sheets.text import words

MAX_WARNINGS = 20


def problems_of_pictures(cards: Sequence[SheetCard], sizes: Mapping[str, int]) -> list[Remark]:
    """A picture counts each time that it is used, as it does in the pack's sheet."""
    used = [(it.row, picture) for it in cards for picture in it.card.pictures]
    if gone := [(row, picture) for row, picture in used if picture.id not in sizes]:
        return [say.GONE.at(row, text=picture.description) for row, picture in gone]
    total = 0
    for count, (row, picture) in enumerate(used, start=1):
        total += sizes[picture.id]
        if count > MAX_PICTURES or total > MAX_PICTURE_BYTES:
            return [say.TOO_MANY.at(row, most=MAX_PICTURES, size=MAX_PICTURE_BYTES // MEGABYTE)]
    return []


def giveaways(cards: Sequence[SheetCard]) -> list[Remark]:
    return [remark for entry in cards for remark in _giveaways(entry)][:MAX_WARNINGS]


def _giveaways(entry: SheetCard) -> Iterator[Remark]:
    card, shown = entry.card, entry.card.illustration
    if shown is None:
        return
    if [it.choice for it in shown.choices] == [*card.answers[:1]] and shown.choices:
        yield say.ONLY_ON_THE_ANSWER.at(entry.row)
    if shown.picture and card.answers and not card.needs_game_master:
        answer, description = (
            " ".join(words(it)) for it in (card.answers[0], shown.picture.description)
        )
        if answer and f" {answer} " in f" {description} ":
            yield say.DESCRIBES_THE_ANSWER.at(entry.row, text=card.answers[0])
