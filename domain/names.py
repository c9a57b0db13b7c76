"""Which typed names may be shown to others."""

import re
import unicodedata

# Whole blocks, so that an emoji newer than Python's Unicode tables is accepted too.
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?"
_JOINED = f"{_PICTURE}(?:\u200d{_PICTURE})*"  # woman + joiner + rocket is an astronaut
_REGIONAL_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"  # such as Scotland's
_EMOJI = re.compile(f"{_REGIONAL_FLAG}|{_JOINED}")
# Unicode counts these as letters or symbols, but they draw nothing: Hangul fillers, blank Braille.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def is_name(text: str, max_length: int) -> bool:
    """Control, zero-width and direction-changing characters are refused, except inside an emoji."""
    is_printable = len(text) <= max_length and _EMOJI.sub("", text).isprintable()
    return is_printable and any(map(_shows_by_itself, text))


def _shows_by_itself(sign: str) -> bool:
    """Neither a space, nor a mark that only changes the sign before it."""
    return sign not in _BLANKS and unicodedata.category(sign)[0] not in "MZ"
