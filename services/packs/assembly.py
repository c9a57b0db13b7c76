"""Makes a whole pack from a teacher's cards and the pack that ships."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from domain.mayage.pack import UMBRELLA, WORLD_KEYS, Authorship, Card, Deck, Pack, Template
from domain.mayage.spelling import number_in
from services.packs.card_keys import keys_for
from services.packs.sheets import Sheet, SheetCard
from services.packs.sheets.messages import warnings as say
from services.packs.sheets.picture_checks import giveaways
from services.packs.sheets.remarks import Remark, in_order, listed
from services.packs.sheets.sheet import OWN_KEY_PREFIX, number_of
from services.packs.sheets.worlds import DECK_KEYS, deck_named, language_of, meant_by, usual_name
from services.packs.shipped import DEFAULT_LANGUAGE, shipped_pack

Decks = dict[str, list[Card]]


class Assembled(Struct, frozen=True):
    pack: Pack
    warnings: tuple[Remark, ...]  # the sheet's, and those about its worlds


def assemble(
    sheet: Sheet,
    *,
    pack_id: str,
    name: str,
    language: str | None,
    only_my_cards: bool,
    former: Pack | None = None,
) -> Assembled:
    """The sheet must have no problem. With no language, the names of its worlds decide.

    Its cards take their keys from the pack's former version, if it has one.
    """
    if sheet.problems or not sheet.cards:
        raise ValueError("Only a sheet with cards and no problem makes a pack.")
    language = language or language_of(entry.world for entry in sheet.cards) or DEFAULT_LANGUAGE
    base = shipped_pack(language)
    if former:
        sheet = _rekeyed(sheet, former)
    keys, names = _places(sheet)
    placed = [(keys.get(entry.world), _localised(entry.card, language)) for entry in sheet.cards]
    if only_my_cards or not keys:
        decks, names = _dealt(placed), {}
    else:
        decks = {key: [card for deck, card in placed if deck == key] for key in DECK_KEYS}
    pack = Pack(
        id=pack_id,
        name=name,
        language=language,
        worlds=tuple(
            replace(
                world,
                name=names.get(world.key, world.name),
                cards=_playable(decks[world.key], world.cards),
            )
            for world in base.worlds
        ),
        umbrella=_playable(decks[UMBRELLA], base.umbrella),
        authorship=_authorship(sheet.cards, only_my_cards, former),
    )
    remarks = [
        *_new_worlds(sheet, names, language),
        *_only_performed(sheet, decks, names, language),
        *giveaways(sheet.cards),
    ]
    return Assembled(pack, in_order([*sheet.warnings, *remarks]))


def is_own(card: Card | Template) -> bool:
    return card.key.startswith(OWN_KEY_PREFIX)


def own_cards(pack: Pack) -> list[tuple[str, Card]]:
    """Each with its deck. The shipped cards are left out, as their answers are secret."""
    return [
        (key, card)
        for key in DECK_KEYS
        for card in pack.deck(key)
        if isinstance(card, Card) and is_own(card)
    ]


def picture_ids(pack: Pack) -> set[str]:
    return {picture.id for _, card in own_cards(pack) for picture in card.pictures}


def _last_number(pack: Pack) -> int:
    if pack.authorship:
        return pack.authorship.last_number
    return max(number_of(card.key) for _, card in own_cards(pack))


def _rekeyed(sheet: Sheet, former: Pack) -> Sheet:
    old = sorted((card for _, card in own_cards(former)), key=lambda card: number_of(card.key))
    keys = keys_for(sheet.cards, old, _last_number(former))
    pairs = zip(sheet.cards, keys, strict=True)
    return replace(sheet, cards=tuple(replace(it, card=replace(it.card, key=k)) for it, k in pairs))


def _authorship(cards: Sequence[SheetCard], only_my_cards: bool, former: Pack | None) -> Authorship:
    """A world is noted by its deck's key, or else by the first of its spellings."""
    names = {key: key for key in DECK_KEYS}
    worlds = {
        world: world and names.setdefault(deck_named(world), world)
        for world in dict.fromkeys(it.world for it in cards)
    }
    highest = max(number_of(it.card.key) for it in cards)
    return Authorship(
        tuple((it.card.key, worlds[it.world]) for it in cards),
        only_my_cards,
        max(highest, _last_number(former) if former else 0),
    )


def _playable(own: Sequence[Card], shipped: Deck) -> Deck:
    """Every deck needs a card that can be judged without a game master."""
    if not own:
        return shipped
    borrowed = () if _judged(own) else (card for card in shipped if not card.needs_game_master)
    return (*own, *borrowed)


def _new_worlds(sheet: Sheet, names: dict[str, str], language: str) -> Iterator[Remark]:
    for key, world in names.items():
        row = next(entry.row for entry in sheet.cards if entry.world == world)
        meant = meant_by(world)
        message = say.MISSPELT_WORLD if meant else say.NEW_WORLD
        yield message.at(row, world=world, replaced=usual_name(key, language), meant=meant or "")


def _only_performed(
    sheet: Sheet, decks: Decks, names: dict[str, str], language: str
) -> Iterator[Remark]:
    if keys := [key for key in DECK_KEYS if decks[key] and not _judged(decks[key])]:
        row = next(entry.row for entry in sheet.cards if entry.card.key == decks[keys[0]][0].key)
        worlds = listed([names.get(key) or usual_name(key, language) for key in keys])
        yield say.ONLY_PERFORMED.at(row, worlds=worlds)


def _places(sheet: Sheet) -> tuple[dict[str | None, str], dict[str, str]]:
    """The deck's key for each world as it is written, and the new name of each world taken over."""
    written = dict.fromkeys(entry.world for entry in sheet.cards)
    decks = {world: deck_named(world) for world in written if world is not None}
    unfilled = (key for key in WORLD_KEYS if key not in decks.values())
    keys = {key: key for key in DECK_KEYS}
    names = {}
    for world, deck in decks.items():
        if deck not in keys:
            keys[deck] = next(unfilled)
            names[keys[deck]] = world
    return {world: keys[deck] for world, deck in decks.items()}, names


def _dealt(placed: Sequence[tuple[str | None, Card]]) -> Decks:
    umbrella = [card for deck, card in placed if deck == UMBRELLA]
    others = [card for deck, card in placed if deck != UMBRELLA] or umbrella
    decks: Decks = {key: [] for key in DECK_KEYS} | {UMBRELLA: list(umbrella)}
    judged_first = sorted(others, key=lambda card: card.needs_game_master)
    for key, card in zip(cycle(WORLD_KEYS if umbrella else DECK_KEYS), judged_first):
        decks[key].append(card)
    judged = _judged(others) or _judged(umbrella)
    spares = cycle(judged or others)
    for deck in decks.values():
        if not (_judged(deck) if judged else deck):
            deck.insert(0, next(spares))
    return decks


def _judged(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if not card.needs_game_master]


def _localised(card: Card, language: str) -> Card:
    if language != "fr":
        return card
    card = replace(
        card,
        answers=tuple(dict.fromkeys(map(_with_comma, card.answers))),
        choices=tuple(sorted(map(_with_comma, card.choices))),
    )
    if (shown := card.illustration) is None:
        return card
    choices = (replace(it, choice=_with_comma(it.choice)) for it in shown.choices)
    return card.illustrated(shown.picture, choices)


def _with_comma(answer: str) -> str:
    return answer if number_in(answer) is None else answer.replace(".", ",")
