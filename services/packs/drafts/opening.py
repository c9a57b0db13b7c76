"""The draft that a stored pack was made from."""

from collections.abc import Mapping

from msgspec import json

from domain.mayage.pack import UMBRELLA, Authorship, Card, Pack
from services.packs.assembly import assemble, own_cards
from services.packs.drafts.draft import Draft, DraftCard
from services.packs.sheets.sheet import Sheet, SheetCard, number_of
from services.packs.sheets.worlds import deck_named


def draft_of(pack: Pack) -> Draft:
    authorship = pack.authorship or _inferred(pack)
    cards = {card.key: card for _, card in own_cards(pack)}
    return Draft(
        name=pack.name,
        language=pack.language,
        only_my_cards=authorship.only_my_cards,
        cards=[DraftCard.of(world, cards[key]) for key, world in authorship.cards],
    )


def draft_json(pack: Pack) -> str:
    return json.encode(draft_of(pack)).decode()


def _inferred(pack: Pack) -> Authorship:
    """Release 1 kept only the decks. This finds a way of writing the cards that gives them."""
    placed = own_cards(pack)
    cards = {card.key: card for _, card in sorted(placed, key=lambda it: number_of(it[1].key))}
    decks = {card.key: deck for deck, card in reversed(placed)}  # the first that has each
    umbrella = [card.key for deck, card in placed if deck == UMBRELLA]

    def written(worlds: Mapping[str, str], *, only_my_cards: bool = False) -> Authorship:
        entries = tuple((key, worlds.get(key)) for key in cards)
        return Authorship(entries, only_my_cards, max(map(number_of, cards)))

    named = {key: _world(pack, deck) for key, deck in decks.items()}
    # Dealing may have put another card first in the umbrella deck, to give it a question.
    dealt = (named | dict.fromkeys(keys, UMBRELLA) for keys in (umbrella, umbrella[1:]))
    ways = [written({}), written(named), *(written(it, only_my_cards=True) for it in dealt)]
    wanted = _shape(pack)
    return next((way for way in ways if _shape(_made(pack, cards, way)) == wanted), ways[1])


def _world(pack: Pack, deck: str) -> str:
    name = deck if deck == UMBRELLA else pack.world(deck).name
    return deck if deck_named(name) == deck else name


def _made(pack: Pack, cards: dict[str, Card], way: Authorship) -> Pack:
    sheet = Sheet(tuple(SheetCard(0, world, cards[key]) for key, world in way.cards), ())
    return assemble(
        sheet, pack_id="", name="", language=pack.language, only_my_cards=way.only_my_cards
    ).pack


def _shape(pack: Pack) -> object:
    invented = [_world(pack, world.key) for world in pack.worlds]
    return invented, [(deck, card.key) for deck, card in own_cards(pack)]
