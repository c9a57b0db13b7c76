"""The draft that a stored pack was made from."""

from msgspec import json
from msgspec.structs import replace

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
    # A card that was repeated to fill other decks counts for the first that has it.
    decks = {card.key: deck for deck, card in reversed(placed)}
    named = tuple((key, _world(pack, decks[key])) for key in cards)
    as_placed = Authorship(named, only_my_cards=False, last_number=max(map(number_of, cards)))
    ways = (
        replace(as_placed, cards=tuple((key, None) for key in cards)),
        as_placed,
        replace(as_placed, only_my_cards=True),
    )
    wanted = _places(pack)
    return next((it for it in ways if _places(_made(pack, cards, it)) == wanted), as_placed)


def _world(pack: Pack, deck: str) -> str:
    name = deck if deck == UMBRELLA else pack.world(deck).name
    return deck if deck_named(name) == deck else name


def _made(pack: Pack, cards: dict[str, Card], way: Authorship) -> Pack:
    sheet = Sheet(tuple(SheetCard(0, world, cards[key]) for key, world in way.cards), ())
    return assemble(
        sheet, pack_id="", name="", language=pack.language, only_my_cards=way.only_my_cards
    ).pack


def _places(pack: Pack) -> set[tuple[str, str]]:
    return {(deck, card.key) for deck, card in own_cards(pack)}
