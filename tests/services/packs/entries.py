"""The cards and templates of the packs that ship."""

from domain.mayage.pack import UMBRELLA, WORLD_KEYS
from services.packs.shipped import shipped_pack


def entries_of(language):
    pack = shipped_pack(language)
    return [entry for deck in (*WORLD_KEYS, UMBRELLA) for entry in pack.deck(deck)]


def series_of(entry):
    """`time-hours` for the card `time-hours-3`, and None for `time-03`."""
    series = entry.key.rpartition("-")[0]
    return series if "-" in series else None
