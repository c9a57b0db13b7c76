"""How a table chooses to play Mayage."""

from collections.abc import Iterable
from typing import Self, TypeVar

import strawberry
from msgspec import UNSET, UnsetType

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.common.inputs import OptionsInput
from api.schema.mayage.cards import pack_of
from domain.mayage.decks import skills_of
from domain.mayage.options import MayageOptions, UmbrellaAward
from domain.table.state import Table
from services.packs.shipped import DEFAULT_LANGUAGE

T = TypeVar("T", str, int)

publish_enum(
    UmbrellaAward,
    "Who wins an umbrella card.",
    {
        UmbrellaAward.FIRST_CORRECT: "A race: the first right answer wins, and ends the card.",
        UmbrellaAward.EVERY_CORRECT: "Everybody who is right, once all have answered.",
    },
)

_GAME_MASTER = "Whether the host judges the cards instead of playing. Such a game is private."
_AWARD = "Who wins an umbrella card."
_LEVEL = "1 to 3: only cards of that level are drawn. Null mixes all levels."
_WORLDS = "Keys of worlds. Only their cards are drawn, on every space. Empty is all."
_SKILLS = "Numbers from `Pack.skills`. Only their cards are drawn, on every space. Empty is all."


@strawberry.type(description="How a table plays Mayage.")
class MayageRules:
    table: strawberry.Private[Table]
    pack: str = described("The key of the pack of cards.")
    pack_hash: str = described("The SHA-256 of the pack as it was when the table was opened.")
    game_master: bool = described(_GAME_MASTER)
    umbrella_award: UmbrellaAward = described(_AWARD)
    level: int | None = described(_LEVEL)
    worlds: list[str] = described(_WORLDS)
    skills: list[int] = described(_SKILLS)
    server_judges_questions: bool = described(
        "Whether the game master judges only the cards to perform, as in a lesson."
    )

    @resolver
    async def world_names(self, info: Info) -> list[str]:
        """The name of each of `worlds`."""
        return [(await pack_of(info, self.table)).world(key).name for key in self.worlds]

    @resolver
    async def skill_names(self, info: Info) -> list[str]:
        """The name of each of `skills`."""
        names = skills_of(await pack_of(info, self.table)) if self.skills else ()
        return [names[number] for number in self.skills]

    @resolver
    async def pack_name(self, info: Info) -> str:
        """The name that the pack had when the table was opened."""
        return (await pack_of(info, self.table)).name

    @resolver
    async def language(self, info: Info) -> str:
        """The language of the cards: `fr` or `en`."""
        return (await pack_of(info, self.table)).language

    @classmethod
    def of(cls, table: Table) -> Self:
        assert isinstance(table.options, MayageOptions)
        assert table.material is not None
        return cls(
            table=table,
            pack=table.material.id,
            pack_hash=table.material.hash,
            game_master=table.options.game_master,
            umbrella_award=table.options.umbrella_award,
            level=table.options.level,
            worlds=list(table.options.worlds or ()),
            skills=list(table.options.skills or ()),
            server_judges_questions=bool(table.options.server_judges_questions),
        )


@strawberry.input(description="How to play Mayage.")
class MayageRulesInput(OptionsInput):
    pack: str | None = described(
        "A key from `packs`. Null takes the server's default pack, `fr`.", default=None
    )
    game_master: bool = described(_GAME_MASTER, default=False)
    umbrella_award: UmbrellaAward = described(_AWARD, default=UmbrellaAward.EVERY_CORRECT)
    level: int | None = described(_LEVEL, default=None)
    worlds: list[str] | None = described(_WORLDS, default=None)
    skills: list[int] | None = described(_SKILLS, default=None)

    @property
    def material_id(self) -> str:
        return DEFAULT_LANGUAGE if self.pack is None else self.pack

    def to_options(self) -> MayageOptions:
        worlds, skills = _chosen(self.worlds or ()), _chosen(self.skills or ())
        return MayageOptions(self.game_master, self.umbrella_award, self.level, worlds, skills)


def _chosen(items: Iterable[T]) -> tuple[T, ...] | UnsetType:
    """In one spelling, so that quick match finds two such choices equal."""
    return tuple(sorted(set(items))) or UNSET
