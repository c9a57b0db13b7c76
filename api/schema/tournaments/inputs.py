"""What a host gives to open a tournament."""

from datetime import datetime

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.enums import Visibility
from api.schema.common.inputs import COMMAND_ID
from api.schema.game_types import RulesInput, chosen_rules
from api.schema.tournaments.enums import Format, Repeat
from domain.refusals import Refusal
from domain.table.commands import Create as CreateTable
from domain.tournament.creation import Create
from domain.tournament.events import Plan
from services.accounts.names import Language
from services.tournaments.series import series_of


@strawberry.input(description="A new tournament.")
class CreateTournamentInput:
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)
    rules: RulesInput = described("The game and its options, without a game master.")
    format: Format = described("How its games are arranged.")
    rounds: int | None = described("For ROUNDS, which needs it: 1 to 20.", default=None)
    minutes: int | None = described("For an ARENA, which needs it: 1 to 1,440.", default=None)
    table_size: int = described("2 to 4. Some tables may be smaller.", default=2)
    turn_seconds: int = described("For one turn or one card: from 1 to a day.", default=60)
    break_seconds: int = described("Between two rounds: 0 to 3,600.", default=15)
    visibility: Visibility = described("Who may see and enter it.", default=Visibility.PRIVATE)
    rated: bool = described("For a public one between people only.", default=False)
    for_bots: bool = described("It then takes only bots, and otherwise only people.", default=False)
    starts_at: datetime | None = described(
        "Within 90 days, with its offset. Null waits for the host, for up to 7 days.", default=None
    )
    name: str | None = described(
        "For a private one: up to 60 characters, which only its members see.", default=None
    )
    language: Language = described("Of the name that the server makes up.", default=Language.EN)
    repeat: Repeat | None = described(
        "For a public one with `startsAt` and `timeZone`. The next opens when this one starts.",
        default=None,
    )
    time_zone: str | None = described(
        "With `repeat`: an IANA name, such as `Europe/Paris`. Each starts at the same time there.",
        default=None,
    )

    def to_command(self) -> Create | Refusal:
        series = series_of(self.repeat, self.time_zone, self.starts_at)
        if isinstance(series, Refusal):
            return series
        rules = chosen_rules(self.rules)
        table = CreateTable(
            options=rules.to_options(),
            material_id=rules.material_id,
            max_players=self.table_size,
            visibility=self.visibility,
            rated=self.rated,
            turn_seconds=self.turn_seconds,
            allows_programs=self.for_bots,
            sit=False,
        )
        plan = Plan(
            self.format, self.rounds, self.minutes, self.break_seconds, self.starts_at, series
        )
        return Create(plan, table, self.name)
