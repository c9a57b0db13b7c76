"""Nobody was shown a secret while it was one, and no replica logged one."""

import json
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from faults.checks.log import Postgres, Row
from faults.checks.losses import NO_LOSS, Loss
from faults.checks.violation import Kind, Violation
from faults.record import Disclosure, GameRecord, Until

SETTLINGS = ("ChallengeResolved", "ActivityResolved")

_SEEDS = "SELECT events -> 0 ->> 'seed' FROM commands WHERE previous_version = 0"


def leaked(game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS) -> Iterator[Violation]:
    """A retry or a catch-up may rightly show, in an old state, what has been opened since."""
    early = {
        f"{shown.viewer} was shown {shown.what}"
        for shown in game.disclosures
        if not any(_is_open(shown, each) for each in (stream, *loss.streams))
    }
    return (Violation(Kind.LEAKED, detail) for detail in sorted(early))


def _is_open(shown: Disclosure, stream: Sequence[Row]) -> bool:
    before = [row for row in stream if row.at <= shown.at]
    if shown.secret_until is Until.ALWAYS:
        return False
    if any(row.ends_game for row in before):
        return True
    is_card = shown.secret_until is Until.CARD_IS_SETTLED
    return is_card and shown.draw in set(_settled_draws(before))


def _settled_draws(stream: Sequence[Row]) -> Iterator[int]:
    latest = None
    for event in (event for row in stream for event in row.events):
        if event["type"] == "CardDrawn":
            latest = event["card"]["draw"]
        elif event["type"] in SETTLINGS:
            yield event["card"]["draw"]
        elif event["type"] == "PlayerResigned" and latest is not None:
            yield latest  # a challenge is discarded when its player leaves


async def logged(postgres: Postgres, tokens: set[str], files: Iterable[Path]) -> list[Violation]:
    seeds = {spelling for (seed,) in await postgres.fetch(_SEEDS) for spelling in _spellings(seed)}
    logs = {file.name: file.read_text(errors="replace") for file in files}
    return [
        Violation(Kind.LEAKED, f"{file} holds a {name}")
        for file, log in logs.items()
        for name, secrets in (("token", tokens), ("seed", seeds))
        if any(secret in log for secret in secrets)
    ]


def _spellings(stored: str) -> tuple[str, ...]:
    """As it is stored, as it is served, and as Python prints it in a line of JSON."""
    seed = b64decode(stored)
    return stored, seed.hex(), json.dumps(repr(seed))[1:-1]
