"""Shows a number as its cell's format does, for the formats that teachers use.

Any other format gives a cell that is refused. Thousands are never marked, as `1,250` is ambiguous.
"""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from services.packs.sheets.grid import CellKind, SheetCell
from services.packs.sheets.numerals import written

_LONGEST_FORMAT = 255
_MOST_DECIMALS = 9  # beyond that, what a cell shows depends on the width of its column
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)

_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*\]'
    r"|(?P<unseen>[_*].|\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\])"
    r"|(?P<fraction>(?:(?P<whole>[#0]+)(?:\\? |\" \"))?[#0?]+/(?P<below>[1-9]\d*|[#0?]+))"
    r"|(?P<digits>(?:[#0?]+(?:(?:,|\\? )[#0?]{3})*(?:\.[#0?]*)?|\.[#0?]+)|general|standard|@)"
    r"|(?P<clock>\[(?:h+|m+|s+)\]|h+|m+|s+|am/pm)"
    r"|(?P<sign>[-+$€£¥%():/ \xa0°'])|(?P<other>.)",
    re.IGNORECASE,
)


def shown_number(value: float, number_format: str) -> SheetCell:
    number = Decimal(f"{value:.15g}")  # a spreadsheet's precision, which hides 0.1 + 0.2's error
    unknown = SheetCell(written(number), CellKind.UNKNOWN_FORMAT)
    tokens, sign = _section_for(number, number_format or "General")
    kinds = [token.lastgroup for token in tokens]
    if {"other", "clock"} & {*kinds} or kinds.count("digits") + kinds.count("fraction") != 1:
        return unknown
    number = abs(number) * 100 ** sum(token["sign"] == "%" for token in tokens)
    pieces = [_piece(token, number) for token in tokens]
    if None in pieces:
        return unknown
    return SheetCell(sign + "".join(filter(None, pieces)).strip(), CellKind.NUMBER)


def is_time(number_format: str) -> bool:
    """A time of day or a duration, and no date."""
    tokens, _ = _section_for(Decimal(1), number_format)
    units = "".join(token["clock"] or token["other"] or "" for token in tokens).lower()
    return bool(re.search("[hs]", units)) and not re.search("[dy]", units)


def shown_time(seconds: int, number_format: str) -> SheetCell:
    """Without the `:00` that a spreadsheet adds to a typed `8:30`."""
    tokens, _ = _section_for(Decimal(1), number_format)
    units = [token["clock"].lower() for token in tokens if token["clock"]]
    hours, minutes = seconds // 3600, seconds // 60 % 60
    if not is_time(number_format) or any(it["other"] or it["digits"] for it in tokens):
        return SheetCell(f"{hours}:{minutes:02}:{seconds % 60:02}", CellKind.UNKNOWN_FORMAT)
    values = {
        "h": (hours % 12 or 12) if "am/pm" in units else hours % 24,
        "m": minutes,
        "s": seconds % 60,
        "[h": hours,
        "[m": seconds // 60,
        "[s": seconds,
    }

    def piece(token: re.Match[str]) -> str:
        if not (unit := (token["clock"] or "").lower()):
            return _literal(token)
        if unit == "am/pm":
            return "AM" if hours % 24 < 12 else "PM"
        return f"{values[unit[: 1 + unit.startswith('[')]]:0{len(unit.strip('[]'))}}"

    return SheetCell(re.sub(r"(?<=\d:\d\d):00\b", "", "".join(map(piece, tokens))))


def _section_for(number: Decimal, number_format: str) -> tuple[list[re.Match[str]], str]:
    """A format may have a second section for negative numbers, and a third for zero."""
    sections = [it for it in _SECTION.findall(number_format[:_LONGEST_FORMAT]) if it] or [""]
    sections = sections[:1] + [section for section in sections[1:] if "@" not in section]
    wanted = 1 if number < 0 else 2 if number == 0 else 0
    tokens = list(_TOKEN.finditer(sections[wanted if wanted < len(sections) else 0]))
    if any(section.startswith(("[<", "[>", "[=")) for section in sections):
        return [], ""
    # A negative section that is only red, or in brackets, would lose the sign on a card.
    has_minus = any(_literal(token) == "-" for token in tokens) and len(sections) > 1
    return tokens, "-" if number < 0 and not has_minus else ""


def _piece(token: re.Match[str], number: Decimal) -> str | None:
    if token["fraction"]:
        return _fraction(number, token["below"], is_mixed=bool(token["whole"]))
    if not (digits := token["digits"]):
        return _literal(token)
    if digits[0] not in "#0?.":
        return written(number) if len(written(number).partition(".")[2]) <= _MOST_DECIMALS else None
    before, _, after = digits.partition(".")
    rounded = _ROUNDING.quantize(number, Decimal(1).scaleb(-len(after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _fraction(number: Decimal, below: str, *, is_mixed: bool) -> str:
    if below[0] in "#0?":
        top, bottom = Fraction(number).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        top, bottom = round(number * int(below)), int(below)
    if not is_mixed:
        return f"{top}/{bottom}"
    whole, top = divmod(top, bottom)
    return f"{whole or ''} {top}/{bottom}".lstrip() if top else str(whole)


def _literal(token: re.Match[str]) -> str:
    return token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or ""
