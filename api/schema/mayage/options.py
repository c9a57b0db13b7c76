"""How a table chooses to play Mayage."""

from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.common.inputs import OptionsInput
from api.schema.mayage.cards import pack_of
from domain.mayage.options import MayageOptions, UmbrellaAward
from domain.table.state import Table
from services.packs.shipped import DEFAULT_LANGUAGE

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


@strawberry.type(description="How a table plays Mayage.")
class MayageRules:
    table: strawberry.Private[Table]
    pack: str = described("The key of the pack of cards.")
    pack_hash: str = described("The SHA-256 of the pack as it was when the table was opened.")
    game_master: bool = described(_GAME_MASTER)
    umbrella_award: UmbrellaAward = described(_AWARD)
    level: int | None = described(_LEVEL)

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
        )


@strawberry.input(description="How to play Mayage.")
class MayageRulesInput(OptionsInput):
    pack: str | None = described(
        "A key from `packs`. Null takes the server's default pack, `fr`.", default=None
    )
    game_master: bool = described(_GAME_MASTER, default=False)
    umbrella_award: UmbrellaAward = described(_AWARD, default=UmbrellaAward.EVERY_CORRECT)
    level: int | None = described(_LEVEL, default=None)

    @property
    def material_id(self) -> str:
        return DEFAULT_LANGUAGE if self.pack is None else self.pack

    def to_options(self) -> MayageOptions:
        return MayageOptions(self.game_master, self.umbrella_award, self.level)
