"""Bot players that a registered player owns."""

from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.accounts.account import LANGUAGE, DoneResult, done_unless
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.guards import signed_in
from api.schema.common.players import Player, load_player
from api.schema.common.refusals import Refusal
from infra.stores import bot_accounts
from services.accounts.bots import NewBot
from services.accounts.names import Language
from services.runtime.rate_limits import ACCOUNT_CHANGES


@strawberry.type(description="A bot player, as its owner sees it.")
class BotAccount:
    player_id: strawberry.Private[str]
    name: str = described("Its owner's name for it. Nobody else sees this.")
    created_at: datetime = described("When it was made.")

    @resolver
    async def player(self, info: Info) -> Player:
        """The bot as others see it, with a generated name."""
        return await load_player(info, self.player_id)

    @classmethod
    def of(cls, account: bot_accounts.BotAccount) -> Self:
        return cls(player_id=account.player_id, name=account.label, created_at=account.created_at)


@strawberry.type(description="A new bot player, and its token.")
class BotCreated:
    token: str = described("Works until it is revoked. It cannot be shown again.")
    bot: BotAccount = described("The bot.")


CreateBotResult = Annotated[
    BotCreated | Refusal,
    strawberry.union("CreateBotResult", description="The answer to `createBot`."),
]


@strawberry.type
class BotAccountQueries:
    @resolver
    async def my_bots(self, info: Info) -> list[BotAccount]:
        """The viewer's bots, oldest first."""
        viewer = await info.context.viewer()
        owned = await info.context.services.accounts.bots.owned_by(viewer) if viewer else []
        return [BotAccount.of(account) for account in owned]


@strawberry.type
class BotAccountMutations:
    @resolver
    async def create_bot(
        self,
        info: Info,
        name: Annotated[str, argument("Up to 40 characters, to tell the viewer's bots apart.")],
        language: Annotated[Language, LANGUAGE] = Language.FR,
    ) -> CreateBotResult:
        """Makes a bot player for a viewer who has a login. It sits only at tables with `allowBots`,
        and quick match pairs it with other such bots, unrated.
        """
        bots = info.context.services.accounts.bots
        new = await signed_in(info, ACCOUNT_CHANGES, lambda me: bots.create(me, name, language))
        if not isinstance(new, NewBot):
            return Refusal.of(new)
        return BotCreated(token=new.token, bot=BotAccount.of(new.account))

    @resolver
    async def revoke_bot(
        self, info: Info, player_id: Annotated[strawberry.ID, argument("One of the viewer's bots.")]
    ) -> DoneResult:
        """Ends the bot's token, takes it out of its games, and erases it."""
        revoke = info.context.services.accounts.bots.revoke
        return done_unless(await signed_in(info, ACCOUNT_CHANGES, lambda me: revoke(me, player_id)))
