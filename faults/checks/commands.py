"""Nothing acknowledged is lost, nothing is applied twice, and no sound command fails."""

from collections.abc import Iterator, Sequence, Set

from faults.checks.log import Postgres, Row, key_of
from faults.checks.losses import NO_LOSS, SIGNED_OUT, Loss, players_in
from faults.checks.violation import Kind, Violation
from faults.record import GameRecord, Outcome, Sent

# Across games, as a `createGame` that is applied twice makes two.
_REPEATED = """
    SELECT string_agg(format('version %s of game %s', version, game_id), ' and ')
    FROM commands WHERE command_key IS NOT NULL GROUP BY command_key HAVING count(*) > 1
"""


def lost(game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS) -> Iterator[Violation]:
    logged = {(row.key, row.version, row.fingerprints()) for row in (*stream, *loss.rows)}
    for sent in game.commands:
        told = (key_of(sent), sent.version, sent.events)
        if sent.outcome is Outcome.ACCEPTED and told not in logged:
            detail = f"{sent.name} was acknowledged as version {sent.version}, and is not that"
            yield Violation(Kind.LOST, f"{detail} in the log")


async def erased(postgres: Postgres, players: Set[str]) -> list[Violation]:
    gone = sorted(players - await players_in(postgres))
    return [Violation(Kind.LOST, f"guest {player} signed in, and is gone") for player in gone]


async def repeated(postgres: Postgres) -> list[Violation]:
    found = await postgres.fetch(_REPEATED)
    return [Violation(Kind.TWICE, f"one command is both {places}") for (places,) in found]


def unasked(game: GameRecord, stream: Sequence[Row], _: Loss = NO_LOSS) -> Iterator[Violation]:
    """A second copy need not have kept the id of the first."""
    keys = {key_of(sent) for sent in game.commands}
    for row in stream:
        if row.actor == "person" and row.key not in keys:
            yield Violation(Kind.TWICE, f"version {row.version} is a command that nobody sent")


def failed(game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS) -> Iterator[Violation]:
    for sent in failures(game, stream, loss):
        detail = f"{sent.name} at version {sent.seen_version}: {sent.outcome} {sent.cause}"
        yield Violation(Kind.FAILED, detail.strip())


def failures(game: GameRecord, stream: Sequence[Row], loss: Loss = NO_LOSS) -> Iterator[Sent]:
    """Players send only legal moves, so a refusal is right only if another command came first, or
    if the database has lost what made the move legal."""
    accepted = {sent.command_id for sent in game.commands if sent.outcome is Outcome.ACCEPTED}
    lost_keys = {row.key for row in loss.rows}
    lost_events = {event for row in loss.rows for event in row.fingerprints()}
    for sent in game.commands:
        is_lost_guest = sent.player in loss.players and sent.cause in SIGNED_OUT
        if sent.outcome is Outcome.ACCEPTED or is_lost_guest:
            continue
        if sent.outcome is not Outcome.REFUSED:
            yield sent
        elif sent.seen_event not in lost_events and key_of(sent) not in lost_keys:
            assert sent.last_tried_at
            earlier = [cut.stream for cut in loss.cuts if sent.last_tried_at < cut.made_at]
            came_second = any(_came_second(sent, each) for each in (stream, *earlier))
            if sent.command_id in accepted or not came_second:
                yield sent


def _came_second(sent: Sent, stream: Sequence[Row]) -> bool:
    key = key_of(sent)
    was_overtaken = any(
        row.previous_version == sent.seen_version and row.key != key for row in stream
    )
    return was_overtaken and all(_may_land_late(sent, row) for row in stream if row.key == key)


def applied_after_refusal(game: GameRecord, stream: Sequence[Row]) -> int:
    keys = {row.key for row in stream}
    return sum(sent.outcome is Outcome.REFUSED and key_of(sent) in keys for sent in game.commands)


def _may_land_late(sent: Sent, row: Row) -> bool:
    """A refusal is not kept, so the copy that a frozen replica holds may be legal when it wakes."""
    assert sent.last_tried_at
    return sent.tries > 1 and not sent.expects_version and row.at > sent.last_tried_at
