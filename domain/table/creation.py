"""Opening a table."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct

from domain.actors import BotLevel, PlayerId
from domain.colors import CLOCKWISE
from domain.descriptor import Game
from domain.dice import SEED_BYTES, commitment_to
from domain.game import Event, Options
from domain.refusals import Refusal
from domain.registry import game_of
from domain.table.commands import Create, Join
from domain.table.ending import with_consequences
from domain.table.events import GameCreated, MaterialPin, RulesPinned, Terms, Visibility
from domain.table.evolve import fold
from domain.table.hosting import started
from domain.table.seating import bot_seating, check_seat_details, seating
from domain.table.versions import Versions
from domain.vocabulary import stored_fields

PUBLIC_TURN_SECONDS = 60
MAX_TURN_SECONDS = 24 * 60 * 60

_SEED = re.compile(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}")


class Material(Struct, frozen=True):
    pin: MaterialPin
    content: object
    is_private: bool  # somebody's own words, which must not reach a stranger


def decide_create(
    command: Create,
    host: PlayerId,
    seed: bytes,
    material: Material | None = None,
    versions: Versions | None = None,
) -> list[Event] | Refusal:
    """Under the newest rules, unless `versions` names others."""
    opened = opening(command, host, seed, material, versions)
    if isinstance(opened, Refusal):
        return opened
    terms = _terms_of(command)
    if refusal := check_seat_details(command.seat, terms):
        return refusal
    if not command.sit or command.options.has_game_master:
        return opened
    return [*opened, seating(command.seat.color or CLOCKWISE[0], host, command.seat, terms)]


def decide_match(
    command: Create,
    players: Sequence[PlayerId | BotLevel],
    seed: bytes,
    material: Material | None,
    versions: Versions | None = None,
    programs: Container[str] = (),
) -> list[Event] | Refusal:
    """A table without a host, which is seated and started at once.

    Its players are third parties' bots if the command's seat is, or if they are among `programs`.
    """
    opened = opening(command, None, seed, material, versions)
    if isinstance(opened, Refusal):
        return opened
    terms, program = _terms_of(command), Join(is_program=True)
    seated = [
        bot_seating(color, player)
        if isinstance(player, BotLevel)
        else seating(color, player, program if player in programs else command.seat, terms)
        for color, player in zip(CLOCKWISE, players, strict=False)
    ]
    return with_start([*opened, *seated], material)


def with_start(seated: list[Event], material: Material | None) -> list[Event]:
    """The events of a table that is full, and those of its start."""
    table = fold(None, seated)
    kit = table.kit(material.content if material else None)
    return seated + with_consequences(table, [started(table, None)], kit)


def is_known_to_release_1(options: Options) -> bool:
    known = game_of(options).release_1_options
    return known is not None and set(stored_fields(options)).issubset(known)


def opening(
    command: Create,
    host: PlayerId | None,
    seed: bytes,
    material: Material | None,
    versions: Versions | None,
) -> list[Event] | Refusal:
    options, game, terms = command.options, game_of(command.options), _terms_of(command)
    versions = (versions or Versions.newest(game)).needed_for(terms)
    pin, content = (material.pin, material.content) if material else (None, None)
    if refusal := (
        game.check_seats(terms.max_players, "maxPlayers")
        or _check_terms(terms)
        or _check_seed(command.seed, terms)
        or game.rules[versions.game].check_options(options, content)
        or _check_bots(terms, game, options)
    ):
        return refusal
    if material and material.is_private and terms.visibility is Visibility.PUBLIC:
        return Refusal.invalid(
            "UPLOAD_NEEDS_PRIVATE_GAME",
            "What you uploaded is for private games only. Make it PRIVATE.",
        )
    seed = bytes.fromhex(command.seed) if command.seed else seed
    created = GameCreated(
        host,
        terms,
        options,
        versions.game,
        commitment_to(seed),
        seed,
        pin,
        command.rematch,
        command.organizer,
    )
    is_ordinary = not (command.organizer or terms.seeded) and is_known_to_release_1(options)
    if is_ordinary and versions == Versions(table=1, game=1):
        return [created]
    return [created, RulesPinned(versions.table)]


def _terms_of(command: Create) -> Terms:
    visibility = Visibility.PRIVATE if command.options.has_game_master else command.visibility
    turn_seconds = command.turn_seconds
    if turn_seconds is None:
        turn_seconds = PUBLIC_TURN_SECONDS if visibility is Visibility.PUBLIC else 0
    allows_programs = command.allows_programs or command.seat.is_program
    game, max_players = game_of(command.options), command.max_players
    if game.max_seats < max_players <= len(CLOCKWISE):  # so that the default suits every game
        max_players = game.max_seats
    return Terms(
        max_players,
        visibility,
        command.rated,
        turn_seconds,
        command.takeover,
        allows_programs,
        seeded=command.seed is not None,
    )


def _check_bots(terms: Terms, game: Game, options: Options) -> Refusal | None:
    if not (terms.takeover or terms.allows_programs):
        return None
    if terms.rated:
        return Refusal.invalid(
            "RATED_TAKES_NO_BOT", "A rated game takes no bot. Choose one or the other."
        )
    return game.check_server_bot(options) if terms.takeover else options.check_bot()


def _check_seed(seed: str | None, terms: Terms) -> Refusal | None:
    if seed is None:
        return None
    if not _SEED.fullmatch(seed):
        return Refusal.invalid("INVALID_SEED", "Give seed as 64 hex digits, or leave it out.")
    if terms.visibility is Visibility.PUBLIC:
        return Refusal.invalid(
            "SEED_NEEDS_PRIVATE_GAME", "Only a private game takes a seed. Make it PRIVATE."
        )
    return None


def _check_terms(terms: Terms) -> Refusal | None:
    is_public = terms.visibility is Visibility.PUBLIC
    if not 0 <= terms.turn_seconds <= MAX_TURN_SECONDS:
        return Refusal.invalid(
            "OUT_OF_RANGE", f"Set turnSeconds from 1 to {MAX_TURN_SECONDS}, or 0 for no clock."
        )
    if is_public and terms.turn_seconds == 0:
        return Refusal.invalid(
            "PUBLIC_NEEDS_CLOCK",
            "A public game needs a clock. Set turnSeconds, or make it PRIVATE.",
        )
    if terms.rated and not is_public:
        return Refusal.invalid(
            "RATED_NEEDS_PUBLIC", "Only a public game, with no game master, can be rated."
        )
    return None
