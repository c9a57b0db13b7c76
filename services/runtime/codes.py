"""Codes that a child can read aloud and another can type."""

import secrets

# Without 0, 1, 2, 5, 8 and L, which pass for other signs, and without vowels, which spell words.
ALPHABET = "34679BCDFGHJKMNPQRSTVWXZ"


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def normalized_code(typed: str) -> str:
    return "".join(typed.split()).replace("-", "").upper()
