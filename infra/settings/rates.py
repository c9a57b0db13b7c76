"""A rate as the operator writes it: `30/1m` is 30 in a minute."""

import re

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}
_RATE = re.compile(r"([1-9][0-9]{0,14})/([1-9][0-9]{0,3})([smhd])")


class Rate:
    def __init__(self, text: str) -> None:
        if not (parts := _RATE.fullmatch(text)):
            raise ValueError("not a rate")
        self.count = int(parts[1])
        self.seconds = int(parts[2]) * _UNIT_SECONDS[parts[3]]
