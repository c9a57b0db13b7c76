"""Which tournaments can be opened (N1, N2). A table's own options are checked as any table's."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.game import Event, Intent
from domain.names import is_name
from domain.refusals import Refusal
from domain.registry import game_of
from domain.table.commands import Create as CreateTable
from domain.table.events import Visibility
from domain.table.organized import AnySetup
from domain.tournament.events import Format, Plan, TournamentCreated

MAX_ROUNDS = 20
MAX_MINUTES = 24 * 60
MAX_BREAK_SECONDS = 3600
MAX_NAME_LENGTH = 60
MAX_NOTICE = timedelta(days=90)
CLOCK_TOLERANCE = timedelta(seconds=5)


class Create(Intent, frozen=True):
    plan: Plan
    table: CreateTable
    name: str | None = None

    @property
    def typed_text(self) -> str | None:
        return " ".join((self.name or "").split()) or None

    def without_typed_text(self) -> "Create":
        return replace(self, name=None)


def check_create(command: Create, now: datetime) -> Refusal | None:
    table, is_public = command.table, command.table.visibility is Visibility.PUBLIC
    if table.options.has_game_master:
        return Refusal.invalid(
            "TOURNAMENT_HAS_NO_GAME_MASTER", "A tournament has no game master. Play without one."
        )
    if not table.turn_seconds:
        return Refusal.invalid(
            "TOURNAMENT_NEEDS_CLOCK", "A tournament needs a clock. Set turnSeconds to 1 or more."
        )
    return (
        game_of(table.options).check_seats(table.max_players, "tableSize")
        or _check_length(command.plan)
        or _check_start(command.plan, now, is_public=is_public)
        or _check_name(command.typed_text, is_public=is_public)
    )


def decide_create(
    plan: Plan, setup: AnySetup, host: PlayerId, now: datetime
) -> list[Event] | Refusal:
    table = CreateTable(
        setup.options,
        max_players=setup.terms.max_players,
        visibility=setup.terms.visibility,
        turn_seconds=setup.terms.turn_seconds,
    )
    created = TournamentCreated(host, plan, setup.options, setup.terms, setup.material)
    return check_create(Create(plan, table), now) or [created]


def _check_length(plan: Plan) -> Refusal | None:
    if plan.format is Format.ROUNDS:
        if plan.minutes is not None or not 1 <= (plan.rounds or 0) <= MAX_ROUNDS:
            return Refusal.invalid(
                "ROUNDS_NEEDED",
                f"For ROUNDS, set rounds from 1 to {MAX_ROUNDS}, and leave minutes out.",
                limit=MAX_ROUNDS,
            )
    elif plan.rounds is not None or not 1 <= (plan.minutes or 0) <= MAX_MINUTES:
        return Refusal.invalid(
            "MINUTES_NEEDED",
            f"For an ARENA, set minutes from 1 to {MAX_MINUTES}, and leave rounds out.",
            limit=MAX_MINUTES,
        )
    if not 0 <= plan.break_seconds <= MAX_BREAK_SECONDS:
        return Refusal.invalid("OUT_OF_RANGE", f"Set breakSeconds from 0 to {MAX_BREAK_SECONDS}.")
    return None


def _check_start(plan: Plan, now: datetime, *, is_public: bool) -> Refusal | None:
    if plan.series and not is_public:
        return Refusal.invalid(
            "REPEAT_NEEDS_PUBLIC", "Only a public tournament can repeat. Choose one or the other."
        )
    if plan.starts_at is None:
        return None
    if plan.starts_at.tzinfo is None:
        return Refusal.invalid(
            "START_NEEDS_OFFSET", "Give startsAt with its offset, as in 2027-03-06T15:00:00+01:00."
        )
    if not now - CLOCK_TOLERANCE <= plan.starts_at <= now + MAX_NOTICE:
        return Refusal.invalid(
            "START_OUT_OF_RANGE",
            f"Set startsAt to a time in the next {MAX_NOTICE.days} days.",
            limit=MAX_NOTICE.days,
        )
    return None


def _check_name(name: str | None, *, is_public: bool) -> Refusal | None:
    if name is None:
        return None
    if is_public:
        return Refusal.invalid(
            "NAME_NEEDS_PRIVATE_TOURNAMENT",
            "A public tournament is given its name. Leave name out, or make it PRIVATE.",
        )
    if not is_name(name, MAX_NAME_LENGTH):
        return Refusal.invalid(
            "INVALID_TOURNAMENT_NAME",
            f"Give a name of 1 to {MAX_NAME_LENGTH} printable characters.",
            limit=MAX_NAME_LENGTH,
        )
    return None
