"""What may be asked of a table, besides a game's own moves."""

from typing import Self

from msgspec.structs import replace

from domain.actors import BotLevel
from domain.colors import Color
from domain.game import Intent, Move, Options
from domain.table.events import Organizer, Rematch, Visibility


class Join(Intent, frozen=True):
    color: Color | None = None
    entropy: str | None = None
    extra_seat: bool = False
    nickname: str | None = None
    is_program: bool = False

    @property
    def typed_text(self) -> str | None:
        return self.nickname and " ".join(self.nickname.split())

    def without_typed_text(self) -> Self:
        return replace(self, nickname=None)


class Create(Intent, frozen=True):
    options: Options
    material_id: str | None = None
    max_players: int = 4
    visibility: Visibility = Visibility.PUBLIC
    rated: bool = False
    turn_seconds: int | None = None
    takeover: BotLevel | None = None
    allows_programs: bool = False
    sit: bool = True
    seat: Join = Join()
    seed: str | None = None  # in hex, in place of a random one
    rematch: Rematch | None = None
    organizer: Organizer | None = None
    material_hash: str | None = None  # of an earlier version of the material, to play that

    @property
    def typed_text(self) -> str | None:
        return self.seat.typed_text

    def without_typed_text(self) -> Self:
        return replace(self, seat=self.seat.without_typed_text())


class AddBot(Intent, frozen=True):
    level: BotLevel = BotLevel.MEDIUM
    color: Color | None = None


class Remove(Intent, frozen=True):
    color: Color


class Start(Intent, frozen=True):
    first: Color | None = None


class Leave(Intent, frozen=True):
    color: Color | None = None


class Pause(Intent, frozen=True):
    pass


class Resume(Intent, frozen=True):
    pass


class End(Intent, frozen=True):
    pass


Command = Join | AddBot | Remove | Start | Leave | Pause | Resume | End | Move
