"""Tokens that let an app act for the viewer."""

from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.accounts.account import DoneResult, done_unless
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from infra.stores import app_tokens
from services.accounts.apps import NewAppToken
from services.accounts.scopes import Scope
from services.runtime.rate_limits import ACCOUNT_CHANGES

publish_enum(
    Scope,
    "What a token for an app may do. Each includes READ, and none can read or change the account.",
    {
        Scope.READ: "Read and follow the player's games, private ones too, and what is public.",
        Scope.PLAY: "Open, join and play games, and enter tournaments.",
        Scope.ORGANIZE: "Open and run tournaments.",
        Scope.TEACH: "Read and change packs, classes and lessons, with pupils' names and results.",
    },
)


@strawberry.type(description="A token for an app, as its owner sees it listed.")
class AppToken:
    id: strawberry.ID = described("Names it, to revoke it. It is no secret.")
    name: str = described("Its owner's name for it.")
    scopes: list[Scope] = described("What it may do.")
    created_at: datetime = described("When it was made.")

    @classmethod
    def of(cls, token: app_tokens.AppToken) -> Self:
        return cls(
            id=strawberry.ID(token.id),
            name=token.name,
            scopes=[Scope(scope) for scope in token.scopes],
            created_at=token.created_at,
        )


@strawberry.type(description="A new token for an app.")
class AppTokenCreated:
    token: str = described("Send it as any other token. It cannot be shown again.")
    app_token: AppToken = described("How it is listed.")


CreateAppTokenResult = Annotated[
    AppTokenCreated | Refusal,
    strawberry.union("CreateAppTokenResult", description="The answer to `createAppToken`."),
]


@strawberry.type
class AppTokenQueries:
    @resolver
    async def my_app_tokens(self, info: Info) -> list[AppToken]:
        """The viewer's tokens for apps, oldest first."""
        viewer = await info.context.viewer()
        owned = await info.context.services.accounts.apps.owned_by(viewer) if viewer else []
        return [AppToken.of(token) for token in owned]


@strawberry.type
class AppTokenMutations:
    @resolver
    async def create_app_token(
        self,
        info: Info,
        name: Annotated[str, argument("Up to 40 characters, to tell the viewer's tokens apart.")],
        scopes: Annotated[list[Scope], argument("At least one.")],
    ) -> CreateAppTokenResult:
        """For a viewer who has a login. It works until it is revoked, the password changes, or the
        viewer signs out everywhere.
        """
        apps = info.context.services.accounts.apps
        new = await signed_in(info, ACCOUNT_CHANGES, lambda me: apps.create(me, name, scopes))
        if not isinstance(new, NewAppToken):
            return Refusal.of(new)
        return AppTokenCreated(token=new.token, app_token=AppToken.of(new.listed))

    @resolver
    async def revoke_app_token(
        self, info: Info, id: Annotated[strawberry.ID, argument("From `myAppTokens`.")]
    ) -> DoneResult:
        """It stops working, and its sockets close, within about a second."""
        revoke = info.context.services.accounts.apps.revoke
        return done_unless(await signed_in(info, ACCOUNT_CHANGES, lambda me: revoke(me, id)))
