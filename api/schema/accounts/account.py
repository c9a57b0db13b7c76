"""The viewer's own account."""

import asyncio
import contextvars
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.downloads import MY_DATA_FILE, MY_DATA_PATH, Download
from api.schema.common.guards import NOT_SIGNED_IN, signed_in
from api.schema.common.players import Player, load_player
from api.schema.common.refusals import Refusal
from domain import refusals
from domain.actors import PlayerId
from infra.stores.players import Profile
from services.accounts.names import Language
from services.runtime.errors import Refused
from services.runtime.rate_limits import ACCOUNT_CHANGES

LANGUAGE = argument("The language of the name.")
OTHER = argument("The other player.")
_RESPONSE_OVERHEAD_BYTES = 4096  # for the JSON around the file

publish_enum(Language, "A language.", {Language.FR: "French.", Language.EN: "English."})


@strawberry.type(description="It was done.")
class Done:
    ok: bool = described("Always true.", default=True)


DoneResult = Annotated[
    Done | Refusal, strawberry.union("DoneResult", description="Whether it was done.")
]
NameResult = Annotated[
    Player | Refusal, strawberry.union("NameResult", description="The viewer, with a new name.")
]


def done_unless(refusal: refusals.Refusal | None) -> DoneResult:
    return Refusal.of(refusal) if refusal else Done()


def _too_large(limit: int) -> refusals.Refusal:
    return refusals.Refusal(
        refusals.RefusalCode.LIMIT_REACHED,
        "DATA_TOO_LARGE",
        f"Your data is larger than an answer's limit of {limit:,} bytes."
        f" Download it with GET {MY_DATA_PATH}, and the same token.",
    )


@strawberry.type(description="What only the viewer may see of themselves.")
class Account:
    player_id: strawberry.Private[str]
    login: str | None = described("Null for a guest.")

    @resolver
    async def has_games_or_uploads(self, info: Info) -> bool:
        """Whether a guest would lose something with their token. Warn them before replacing it."""
        personal_data = info.context.services.accounts.personal_data
        return await personal_data.has_games_or_uploads(PlayerId(self.player_id))

    @resolver
    async def blocked(self, info: Info) -> list[Player]:
        """The players that the viewer has blocked."""
        services = info.context.services
        blocked = await services.accounts.blocking.blocked_by(self.player_id)
        return [
            Player.of(profile) for profile in await services.accounts.sessions.profiles(blocked)
        ]


@strawberry.type
class AccountQueries:
    @resolver
    async def me(self, info: Info) -> Player | None:
        """The viewer. Null without a valid token."""
        viewer = await info.context.viewer()
        return await load_player(info, viewer) if viewer else None

    @resolver
    async def my_account(self, info: Info) -> Account | None:
        """Null without a valid token."""
        viewer = await info.context.viewer()
        if viewer is None:
            return None
        return Account(
            player_id=viewer, login=await info.context.services.accounts.logins.login_of(viewer)
        )

    @resolver
    async def my_data(self, info: Info) -> Download:
        """All that is held on the viewer, as JSON. If it is too large for one answer, it is refused
        with LIMIT_REACHED: `GET /games/my-data.json`, with the same token, gives it at any size.
        """
        services, identity = info.context.services, await info.context.identity_even_if_banned()
        if identity is None:
            raise Refused(NOT_SIGNED_IN)
        longest = max(1, services.runtime.settings.max_answer_bytes - _RESPONSE_OVERHEAD_BYTES)
        # The export limits its own CPU use. Charging it to the caller's CPU quota too would delay
        # everybody at that address afterwards, so it runs in an empty context, which has no meter.
        work = services.accounts.personal_data.in_base64(
            identity.player, info.context.address, longest
        )
        text = await contextvars.Context().run(asyncio.create_task, work)
        if text is None:
            raise Refused(_too_large(services.runtime.settings.max_answer_bytes))
        return Download(name=MY_DATA_FILE, media_type="application/json", base64=text)


@strawberry.type
class AccountMutations:
    @resolver
    async def draw_name(
        self, info: Info, language: Annotated[Language, LANGUAGE] = Language.FR
    ) -> NameResult:
        """Gives the viewer another generated name."""
        sessions = info.context.services.accounts.sessions
        named = await signed_in(
            info, ACCOUNT_CHANGES, lambda player: sessions.draw_another_name(player, language)
        )
        return Player.of(named) if isinstance(named, Profile) else Refusal.of(named)

    @resolver
    async def block_player(
        self, info: Info, player_id: Annotated[strawberry.ID, OTHER]
    ) -> DoneResult:
        """The two are never seated together again, and part at tables that have not started.
        A block covers a person and all their bots, whichever of them it names.
        """
        block = info.context.services.accounts.blocking.block
        return done_unless(await signed_in(info, ACCOUNT_CHANGES, lambda me: block(me, player_id)))

    @resolver
    async def unblock_player(
        self, info: Info, player_id: Annotated[strawberry.ID, OTHER]
    ) -> DoneResult:
        """Lifts the viewer's own block."""
        unblock = info.context.services.accounts.blocking.unblock
        return done_unless(
            await signed_in(info, ACCOUNT_CHANGES, lambda me: unblock(me, player_id))
        )

    @resolver
    async def delete_me(self, info: Info) -> DoneResult:
        """Leaves every game, then erases the viewer's login, name, nicknames, typed answers and the
        text of their packs. Their games still replay, with an anonymous seat.
        """
        erase = info.context.services.accounts.erasure.erase
        return done_unless(await signed_in(info, ACCOUNT_CHANGES, erase, even_if_banned=True))
