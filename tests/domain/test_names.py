"""Which typed names are accepted."""

import pytest

from domain.names import is_name

JOINER, AS_EMOJI = "\u200d", "\ufe0f"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct") + "\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "Zoé",
        "민지",
        f"Léa 👩{JOINER}🚀",
        f"👩🏽{JOINER}🚀",
        f"👨{JOINER}👩{JOINER}👧{JOINER}👦",
        f"🏳{AS_EMOJI}{JOINER}🌈",
        f"🏃{JOINER}♀{AS_EMOJI}",
        f"1{AS_EMOJI}\u20e3",
        "🇫🇷",
        SCOTLAND,
        "\U0001fa77",  # a pink heart, which Python 3.11 does not know
    ],
)
def test_a_name_may_hold_any_emoji(name):
    assert is_name(name, 20)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "x" * 21,
        JOINER,
        f"Lé{JOINER}a",
        f"👩{JOINER}",
        f"{JOINER}🚀",
        f"👩{JOINER}{JOINER}🚀",
        f"👩{JOINER}a",
        "Lé\u200ba",  # a zero-width space
        "👩\u202e🚀",  # right-to-left override
        "\u2066Léa",  # left-to-right isolate
        "Léa\U000e0061",  # a flag's tag, outside a flag
        "Léa\0",
        AS_EMOJI,
        "\u3164",  # a Hangul filler
        "\u2800 \u034f",  # blank Braille, a space and a grapheme joiner
    ],
)
def test_a_name_hides_nothing_and_fits(name):
    assert not is_name(name, 20)
