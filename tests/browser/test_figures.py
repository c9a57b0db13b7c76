"""A card's figure is drawn and described, and leaves room for the answers on every screen."""

import pytest
from playwright.async_api import expect

from services.packs.figures import FigureKind
from services.packs.shipped import figure_for
from tests.browser.fitting import assert_fits
from tests.browser.tables import SMALL_PHONE, journey, seated_at, stop_the_time
from tests.services.packs.entries import entries_of


def largest(kind):
    """The shipped card of that kind that needs the most room, and its figure."""
    cards = ((card, figure_for(card.prompt)) for card in entries_of("en") + entries_of("fr"))
    return max(
        ((card, figure) for card, figure in cards if figure and figure.kind is kind),
        key=lambda pair: len(pair[1].question) + 10 * max(map(len, pair[0].choices)),
    )


def sheet_of(card):
    wrong = [choice for choice in card.choices if choice not in card.answers]
    cells = "\t".join([card.prompt, *card.answers, *wrong])
    return f"question\tanswer\twrong 1\twrong 2\twrong 3\n{cells}\n"


@pytest.mark.parametrize("kind", FigureKind)
async def test_a_figure_fits_with_its_choices_and_its_verdict(visit, server, ann, bob, kind):
    card, figure = largest(kind)
    match = await journey(ann, bob, sheet=sheet_of(card), turnSeconds=600)
    drawn = await match.umbrella_card()
    await match.answer(next(iter(match.players.keys() - {"RED"})), drawn, card.answers[0])
    child = await seated_at(visit, server, ann, match.id, **SMALL_PHONE)

    await expect(child(".illustrated svg")).to_have_accessible_name(figure.description)
    await expect(child(".prompt")).to_have_text(figure.question)
    await assert_fits(child, kind)
    if kind is not FigureKind.CLOCK:
        return

    await stop_the_time(child)
    await child(".choices .button").first.click()
    await child(".outcome").wait_for()
    await assert_fits(child, "outcome")
