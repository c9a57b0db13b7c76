"""What entrants and the host ask of a tournament (N1, N2, N6, N10).

No event means that it is already as they ask, so every command but `AddBot` can be repeated.
"""

from domain.actors import BOT_LEVELS, BotLevel, PlayerId
from domain.colors import CLOCKWISE
from domain.game import Event, Intent
from domain.refusals import Refusal, RefusalCode
from domain.registry import game_of
from domain.tournament import events as logged
from domain.tournament.state import MIN_ENTRANTS, Attendance, Status, Tournament

MAX_ENTRANTS = 1000
# These bound what coming and going can add to a stream.
MAX_ENTRIES = 2 * MAX_ENTRANTS
MAX_RETURNS = 20


class Join(Intent, frozen=True):
    is_program: bool = False
    has_lost_seat: bool = False  # for missed turns, in a game that is still running


class Leave(Intent, frozen=True):
    pass


class Start(Intent, frozen=True):
    pass


class End(Intent, frozen=True):
    pass


class AddBot(Intent, frozen=True):
    level: BotLevel


class Remove(Intent, frozen=True):
    player: PlayerId


class StopRepeating(Intent, frozen=True):
    pass


Command = Join | Leave | Start | End | AddBot | Remove | StopRepeating

HOST_ONLY = Refusal.not_allowed(
    "TOURNAMENT_HOST_ONLY", "Only the tournament's host can do that. Ask them."
)
_ENDED = Refusal.wrong_phase("TOURNAMENT_ENDED", "This tournament is over. Enter another.")
_NO_BOTS = Refusal.not_allowed(
    "TOURNAMENT_TAKES_NO_BOT", "This tournament is for people. A bot needs one that is forBots."
)
_FULL = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOURNAMENT_FULL",
    f"This tournament is full: it takes {MAX_ENTRANTS} entrants. Enter another.",
    limit=MAX_ENTRANTS,
)


def decide(tournament: Tournament, command: Command, player: PlayerId) -> list[Event] | Refusal:
    is_over = tournament.has_ended or tournament.is_ending
    match command:
        case Join():
            return _ENDED if is_over else _join(tournament, command, player)
        case Leave():
            return _ENDED if is_over else _leave(tournament, player)
        case _ if player != tournament.host:
            return HOST_ONLY
        case StopRepeating():
            return _stop_repeating(tournament)
        case End():
            return [] if is_over else end(tournament)
        case _ if is_over:
            return _ENDED
        case Start():
            return start(tournament) if tournament.status is Status.OPEN else []
        case AddBot(level):
            return _add_bot(tournament, level)
        case Remove(entrant):
            return _remove(tournament, entrant)


def start(tournament: Tournament) -> list[Event]:
    has_enough = len(tournament.still_in) >= MIN_ENTRANTS
    return [logged.TournamentStarted() if has_enough else logged.TournamentCancelled()]


def end(tournament: Tournament) -> list[Event]:
    if tournament.status is Status.OPEN:
        return [*_stop_repeating(tournament), logged.TournamentCancelled()]
    return [logged.EndCalled()]


def _stop_repeating(tournament: Tournament) -> list[Event]:
    """Once it has started, the series is the next one's to stop."""
    is_next = tournament.repeats and tournament.status is Status.OPEN
    return [logged.RepeatStopped()] if is_next else []


def _join(tournament: Tournament, join: Join, player: PlayerId) -> list[Event] | Refusal:
    if join.is_program and not tournament.is_for_bots:
        return _NO_BOTS
    if tournament.is_for_bots and not join.is_program:
        return Refusal.not_allowed(
            "TOURNAMENT_FOR_BOTS", "This tournament is for bots. Enter with a bot's token."
        )
    entrant = tournament.entrant(player)
    if entrant is None:
        return _check_room(tournament, is_new=True) or [logged.EntrantJoined(player)]
    if entrant.attendance is Attendance.REMOVED:
        return Refusal.not_allowed(
            "REMOVED_FROM_TOURNAMENT", "The host has removed you from this tournament."
        )
    has_lost_seat = join.has_lost_seat and entrant.table is not None
    if entrant.is_in and (entrant.is_back or not has_lost_seat):
        return []
    if entrant.returns >= MAX_RETURNS:
        return Refusal(
            RefusalCode.LIMIT_REACHED,
            "TOO_MANY_RETURNS",
            f"You have come back {MAX_RETURNS} times, which is the most. You can still watch.",
            limit=MAX_RETURNS,
        )
    full = None if entrant.is_listed else _check_room(tournament, is_new=False)
    return full or [logged.EntrantReturned(player, has_lost_seat)]


def _check_room(tournament: Tournament, *, is_new: bool) -> Refusal | None:
    entries = len(tournament.entrants)
    if entries < MAX_ENTRANTS:
        return None
    listed = sum(entrant.is_listed for entrant in tournament.entrants)
    return _FULL if listed >= MAX_ENTRANTS or (is_new and entries >= MAX_ENTRIES) else None


def _leave(tournament: Tournament, player: PlayerId) -> list[Event] | Refusal:
    entrant = tournament.entrant(player)
    if entrant is None:
        return Refusal.not_allowed(
            "NOT_AN_ENTRANT", "You have not entered this tournament, so there is nothing to leave."
        )
    return [logged.EntrantLeft(player)] if entrant.is_in else []


def _remove(tournament: Tournament, player: PlayerId) -> list[Event] | Refusal:
    entrant = tournament.entrant(player)
    if entrant is None:
        return Refusal(
            RefusalCode.NOT_FOUND,
            "NO_SUCH_ENTRANT",
            "That player has not entered this tournament. Check the id.",
        )
    return [] if entrant.attendance is Attendance.REMOVED else [logged.EntrantRemoved(player)]


def _add_bot(tournament: Tournament, level: BotLevel) -> list[Event] | Refusal:
    """Each of the server's bot players can enter once. At a table it plays as that seat's bot."""
    options = tournament.setup.options
    if not tournament.is_for_bots:
        return _NO_BOTS
    if refusal := game_of(options).check_server_bot(options):
        return refusal
    for player in (player for player, its_level in BOT_LEVELS.items() if its_level is level):
        entrant = tournament.entrant(player)
        if entrant is None:
            return _check_room(tournament, is_new=True) or [logged.EntrantJoined(player, level)]
        if not entrant.is_listed and entrant.returns < MAX_RETURNS:
            return _check_room(tournament, is_new=False) or [logged.EntrantReturned(player)]
    return Refusal(
        RefusalCode.LIMIT_REACHED,
        "TOO_MANY_TOURNAMENT_BOTS",
        f"A tournament takes {len(CLOCKWISE)} of the server's bots of each level. Try another.",
        limit=len(CLOCKWISE),
    )
