"""Gives each card of a pack's new version its key, so that results can follow a card.

A card that is unchanged or lightly edited keeps its key, wherever it has moved. Any other gets a
key that the pack has never had.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from domain.mayage.pack import Card
from services.packs.sheets.sheet import OWN_KEY_PREFIX, SheetCard

MIN_LIKENESS = 0.6
MAX_CANDIDATES = 5  # compared with one card, so that the time grows only with the pack
COMPARED_CHARACTERS = 120


def keys_for(cards: Sequence[SheetCard], former: Sequence[Card], last_number: int) -> list[str]:
    unclaimed = {card.key: card for card in former}
    keys: dict[int, str] = {}

    def claim(of: Callable[[Card, str | None], Hashable], *, if_alike: bool = False) -> None:
        groups: dict[Hashable, list[Card]] = {}
        for old in reversed(unclaimed.values()):
            groups.setdefault(of(old, old.key), []).append(old)
        for at, new in enumerate(cards):
            if not unclaimed or at in keys:
                continue
            group = groups.get(of(new.card, new.former_key), [])
            for old in reversed(group[-MAX_CANDIDATES:]):
                if not if_alike or _is_light_edit(old, new.card):
                    keys[at] = unclaimed.pop(old.key).key
                    group[-MAX_CANDIDATES:] = [
                        it for it in group[-MAX_CANDIDATES:] if it is not old
                    ]
                    break

    claim(lambda card, key: (key, _asked(card), _answer(card)))
    claim(lambda card, _: (_asked(card), _answer(card)))
    claim(lambda _, key: key, if_alike=True)
    claim(lambda card, _: _asked(card))
    claim(lambda card, _: _answer(card), if_alike=True)
    numbers = iter(range(last_number + 1, last_number + 1 + len(cards)))
    return [keys.get(at) or f"{OWN_KEY_PREFIX}{next(numbers)}" for at in range(len(cards))]


def _asked(card: Card) -> Hashable:
    picture = card.illustration and card.illustration.picture
    return card.question, picture.id if picture else None


def _answer(card: Card) -> str:
    """A French pack has stored its decimal points as commas."""
    return "".join(card.answers[:1]).replace(",", ".").casefold()


def _is_light_edit(old: Card, new: Card) -> bool:
    """The answer is mended or the question reworded, but not both: that makes another card."""
    if _asked(old) == _asked(new):
        return True
    if _answer(old) != _answer(new) or _numbers(old) != _numbers(new):
        return False
    one, other = (card.question[:COMPARED_CHARACTERS].casefold() for card in (old, new))
    return SequenceMatcher(None, _stems(one), _stems(other)).ratio() >= MIN_LIKENESS


def _numbers(card: Card) -> list[str]:
    return re.findall("[0-9]+", card.question)


def _stems(question: str) -> list[str]:
    """The start of each word, which mending a spelling seldom changes."""
    return [word[:3] for word in re.findall(r"\w+", question)]
