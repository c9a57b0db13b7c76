"""Players, as anybody may see them."""

from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, resolver
from api.schema.common.enums import BotLevel
from domain.actors import BOT_LEVELS, PlayerId
from infra.stores.players import Profile


@strawberry.type(description="A person or a bot.")
class Player:
    """Has the attributes of a `Profile`, so that a loaded one can stand in for it."""

    id: strawberry.ID = described("Opaque, and never changes.")
    name: str = described("Made up by the server. Two players may have the same.")
    is_bot: bool = described("Whether a program plays it.")
    is_erased: bool = described("Whether they are gone. `name` is then an English placeholder.")

    @resolver
    def bot_level(self) -> BotLevel | None:
        """Null unless it is one of the server's own bots, of which each level has four."""
        return BOT_LEVELS.get(PlayerId(self.id))

    @classmethod
    def of(cls, profile: Profile) -> Self:
        return cls(
            id=strawberry.ID(profile.id),
            name=profile.name,
            is_bot=profile.is_bot,
            is_erased=profile.is_erased,
        )


async def load_player(info: Info, player_id: str) -> Player:
    return Player.of(await info.context.loaders.profiles.load(player_id))
