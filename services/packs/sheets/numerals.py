"""Numbers keep the digits that the sheet shows, and all take a decimal point."""

import re
from decimal import Decimal

from domain.mayage.spelling import number_in

_THOUSANDS_OR_DECIMALS = re.compile(r"-?[1-9][0-9]{0,2},[0-9]{3}")
_ROUND_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,]000")
_MILLIONS = re.compile(r"-?[1-9][0-9]{0,2}(,[0-9]{3}){2,}")
_SCIENTIFIC = re.compile(r"-?[0-9]([.,](?P<decimals>[0-9]+))?[Ee](?P<power>[+-][0-9]{2})")


def written(number: Decimal) -> str:
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def shortest(answer: str) -> str:
    """`1,5` and `01.50` become `1.5`. What is not a number stays as it is."""
    number = number_in(standard(answer))
    return answer if number is None else written(number)


def standard(answer: str, *, keeps_point_zero: bool = False) -> str:
    """`2,50` becomes `2.50`, and `07` stays. `15.0` is how programs write 15."""
    if _SCIENTIFIC.fullmatch(answer):
        return written(Decimal(answer.replace(",", ".")))
    if _MILLIONS.fullmatch(answer):
        return answer.replace(",", "")
    if number_in(answer) is None:
        return answer
    digits = answer.replace(" ", "").replace(",", ".").removesuffix(".")
    return digits if keeps_point_zero else re.sub(r"(?<=[0-9])\.0$", "", digits)


def is_ambiguous(answer: str, *, decimal_comma: bool) -> bool:
    """`1,250` is a little over one in French, and over a thousand in English.

    `1.000` is a thousand in Belgium, and hardly anybody's way to write one.
    """
    if _ROUND_THOUSANDS.fullmatch(answer):
        return True
    return not decimal_comma and _THOUSANDS_OR_DECIMALS.fullmatch(answer) is not None


def is_shortened(answer: str) -> bool:
    """`1.2E+11` is how a spreadsheet saves many different numbers."""
    found = _SCIENTIFIC.fullmatch(answer)
    return found is not None and int(found["power"]) > len(found["decimals"] or "")
