"""Taking seats."""

import re

from domain.actors import BotLevel, PlayerId, bot_player
from domain.colors import CLOCKWISE, Color
from domain.dice import digest_of
from domain.game import Event
from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import AddBot, Join
from domain.table.events import SeatTaken, Terms, Visibility
from domain.table.stages import require_open
from domain.table.state import Table

MAX_NICKNAME_LENGTH = 20

_ENTROPY = re.compile("[0-9a-fA-F]{0,64}")


def decide_join(table: Table, join: Join, player: PlayerId) -> list[Event] | Refusal:
    if refusal := _check_welcome(table, join, player) or require_open(table):
        return refusal
    if refusal := check_seat_details(join, table.terms):
        return refusal
    if table.colors_of(player):
        if join.extra_seat and (refusal := table.options.check_extra_seat()):
            return refusal
        if table.is_public or not join.extra_seat:
            return Refusal(
                RefusalCode.ALREADY_SEATED,
                "ALREADY_SEATED",
                "You already have a seat. Only a private game gives another, with extraSeat.",
            )
    color = _free_seat(table, join.color, player)
    return color if isinstance(color, Refusal) else [seating(color, player, join, table.terms)]


def decide_add_bot(table: Table, add: AddBot, player: PlayerId) -> list[Event] | Refusal:
    if player != table.host:
        return Refusal.not_allowed("HOST_ONLY", "Only the host can add a bot. Ask them.")
    if refusal := require_open(table):
        return refusal
    if table.terms.rated:
        return Refusal.invalid("RATED_TAKES_NO_BOT", "A rated game takes no bot. Wait for people.")
    if refusal := table.game.check_server_bot(table.options):
        return refusal
    color = _free_seat(table, add.color, None)
    return color if isinstance(color, Refusal) else [bot_seating(color, add.level)]


def check_seat_details(join: Join, terms: Terms) -> Refusal | None:
    if join.entropy is not None and not _ENTROPY.fullmatch(join.entropy):
        return Refusal.invalid(
            "INVALID_ENTROPY", "Give entropy as up to 64 hex digits, or leave it out."
        )
    if (nickname := join.typed_text) is None:
        return None
    if terms.visibility is Visibility.PUBLIC:
        return Refusal.invalid(
            "NICKNAME_NEEDS_PRIVATE_GAME", "Only a private game takes a nickname. Leave it out."
        )
    if not is_name(nickname, MAX_NICKNAME_LENGTH):
        return Refusal.invalid(
            "INVALID_NICKNAME",
            f"Give a nickname of 1 to {MAX_NICKNAME_LENGTH} printable characters.",
            limit=MAX_NICKNAME_LENGTH,
        )
    return None


def seating(color: Color, player: PlayerId, join: Join, terms: Terms) -> SeatTaken:
    """Entropy would keep a seeded game from repeating."""
    digest = digest_of(join.entropy) if join.entropy and not terms.seeded else None
    return SeatTaken(
        color, player, digest, has_nickname=join.nickname is not None, is_program=join.is_program
    )


def bot_seating(color: Color, level: BotLevel) -> SeatTaken:
    return SeatTaken(color, bot_player(level, color), None, level)


def _check_welcome(table: Table, join: Join, player: PlayerId) -> Refusal | None:
    if join.is_program and not table.terms.allows_programs:
        return Refusal.not_allowed(
            "PEOPLE_ONLY", "This table is for people. Join one that allows bots."
        )
    if table.party_of(player).is_game_master:
        return Refusal.not_allowed(
            "GAME_MASTER_TAKES_NO_SEAT", "The game master takes no seat. Let the players join."
        )
    if player in table.removed:
        return Refusal.not_allowed(
            "REMOVED_BY_HOST", "The host has removed you from this table. Join another."
        )
    if table.rematch and player not in table.rematch.seats.values():
        return Refusal.not_allowed(
            "KEPT_FOR_REMATCH", "This table is kept for a rematch. Join another."
        )
    return None


def _free_seat(table: Table, wanted: Color | None, player: PlayerId | None) -> Color | Refusal:
    free = [color for color in CLOCKWISE if color not in table.colors]
    if table.rematch and player:
        free = [color for color in free if table.rematch.seats.get(color) == player]
    if not free or len(table.seats) >= table.terms.max_players:
        return Refusal(
            RefusalCode.GAME_FULL, "GAME_FULL", "This table is full. Watch it, or join another."
        )
    if wanted is not None and wanted not in free:
        return Refusal(
            RefusalCode.COLOR_TAKEN, "COLOR_TAKEN", f"{wanted} is taken. Pick {' or '.join(free)}."
        )
    return wanted or free[0]
