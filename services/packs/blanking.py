"""Parts a stored pack into its owner's words, and the shape that its games need to replay."""

from collections.abc import Mapping

from msgspec import Raw, json
from msgspec.structs import replace

from domain.mayage.decks import DECKS, skills_of
from domain.mayage.pack import Card, Pack
from services.packs.assembly import is_own, own_cards
from services.packs.shipped import shipped_pack

BLANK = "…"


def own_words(stored: bytes) -> Raw:
    """As JSON. The shipped cards that fill its empty decks have secret answers, and stay out."""
    pack = json.decode(stored, type=Pack)
    words = {
        "key": pack.id,
        "name": pack.name,
        "language": pack.language,
        "worlds": {world.key: world.name for world in pack.worlds},
        "cards": [{"deck": deck, "card": card} for deck, card in own_cards(pack)],
        "authorship": pack.authorship,
    }
    return Raw(json.encode(words))


def blanked(stored: bytes) -> bytes:
    """What is left once its owner is erased."""
    return json.encode(without_own_words(json.decode(stored, type=Pack)))


def without_own_words(pack: Pack) -> Pack:
    default, skills = shipped_pack(pack.language), _blank_skills(pack)
    pack = pack.with_cards(lambda card: _card(card, skills))
    worlds = tuple(replace(world, name=default.world(world.key).name) for world in pack.worlds)
    return replace(pack, name=BLANK, worlds=worlds, authorship=None)


def _blank_skills(pack: Pack) -> dict[str, str]:
    """Draws depend on which cards share a skill, so each keeps a name of its own."""
    shipped = {card.skill for deck in DECKS for card in pack.deck(deck) if not is_own(card)}
    return {
        skill: skill if skill in shipped else f"{BLANK} {number}"
        for number, skill in enumerate(skills_of(pack), start=1)
    }


def _card(card: Card, skills: Mapping[str, str]) -> Card:
    if not is_own(card):
        return card
    return replace(
        card,
        prompt=BLANK,
        answers=(BLANK,),
        choices=(BLANK,) * len(card.choices),
        skill=card.skill and skills[card.skill],
        illustration=None,
    )
