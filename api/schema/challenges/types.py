"""A challenge, and a bot that waits for one."""

from collections.abc import Awaitable
from datetime import datetime
from itertools import islice
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, loaded, publish_enum, resolver
from api.schema.common.inputs import COMMAND_ID
from api.schema.common.pages import SharedList
from api.schema.common.players import Player
from api.schema.common.refusals import Refusal
from api.schema.game_types import GameKind, GameRules, RulesInput, chosen_rules, present_rules
from domain.table.commands import Create
from infra.stores.players import Profile
from services.challenges import challenge
from services.challenges.challenge import ChallengeStatus
from services.challenges.updates import MAX_LISTED, Bots

publish_enum(
    ChallengeStatus,
    "What has become of a challenge.",
    {
        ChallengeStatus.PENDING: "It waits for an answer.",
        ChallengeStatus.ACCEPTED: "Its game has started.",
        ChallengeStatus.DECLINED: "Its rival said no.",
        ChallengeStatus.CANCELLED: "Its challenger took it back.",
        ChallengeStatus.LAPSED: "No answer came in time.",
    },
)


@strawberry.input(description="A public game for two, offered to one player.")
class ChallengeInput:
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)
    player_id: strawberry.ID = described("Somebody the viewer has played, or one of `botsOnline`.")
    rules: RulesInput = described("The game, and its options.")
    rated: bool = described("Only between two people.", default=False)
    turn_seconds: int = described("The time for one turn or one card, up to a day.", default=60)

    def to_command(self) -> Create:
        rules = chosen_rules(self.rules)
        return Create(
            rules.to_options(), rules.material_id, rated=self.rated, turn_seconds=self.turn_seconds
        )


@strawberry.type(description="An offer of a game, from one player to another.")
class Challenge:
    offer: strawberry.Private[challenge.Challenge]
    id: strawberry.ID = described("Opaque, and never changes.")
    status: ChallengeStatus = described("What has become of it.")
    kind: GameKind = described("Which game it offers.")
    rated: bool = described("Whether that game is rated.")
    turn_seconds: int = described("The time for one turn or one card.")
    expires_at: datetime = described("When it lapses, if it has had no answer.")
    game_id: strawberry.ID | None = described("Its game, once it is ACCEPTED.")

    @loaded(Player)
    def challenger(self, info: Info) -> Awaitable[Profile]:
        """Who sent it."""
        return info.context.loaders.profiles.load(self.offer.challenger)

    @loaded(Player)
    def rival(self, info: Info) -> Awaitable[Profile]:
        """Who may accept it."""
        return info.context.loaders.profiles.load(self.offer.rival)

    @resolver
    def rules(self) -> GameRules:
        """The options that the challenger chose."""
        return present_rules(self.offer.setup.example)

    @classmethod
    def of(cls, offer: challenge.Challenge) -> Self:
        is_accepted = offer.status is ChallengeStatus.ACCEPTED
        return cls(
            offer=offer,
            id=strawberry.ID(offer.id),
            status=offer.status,
            kind=GameKind[offer.setup.options.kind],
            rated=offer.setup.terms.rated,
            turn_seconds=offer.setup.terms.turn_seconds,
            expires_at=offer.expires_at,
            game_id=strawberry.ID(offer.game_id) if is_accepted else None,
        )

    @classmethod
    def all_of(cls, offers: list[challenge.Challenge]) -> list[Self]:
        return SharedList(map(cls.of, offers), tuple((each.id, each.status) for each in offers))


ChallengeResult = Annotated[
    Challenge | Refusal,
    strawberry.union("ChallengeResult", description="The challenge, as it now stands."),
]


@strawberry.type(description="A third party's bot that is online, and takes challenges.")
class OnlineBot:
    player_id: strawberry.Private[str]
    kinds: list[GameKind] = described("The games that it plays.")

    @loaded(Player)
    def player(self, info: Info) -> Awaitable[Profile]:
        """The bot."""
        return info.context.loaders.profiles.load(self.player_id)

    @classmethod
    def all_of(cls, bots: Bots) -> list[Self]:
        listed = tuple(islice(bots.items(), MAX_LISTED))
        known = GameKind.__members__  # a replica of a later release may list another
        return SharedList(
            (
                cls(player_id=bot, kinds=[known[kind] for kind in kinds if kind in known])
                for bot, kinds in listed
            ),
            listed,
        )
