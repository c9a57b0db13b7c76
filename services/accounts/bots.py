"""Bot players for third parties' programs, each with one lasting token."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from domain.actors import PlayerId
from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from infra.postgres.clock import DatabaseClock
from infra.stores.bot_accounts import BotAccount, BotAccountStore
from services.accounts.erasure import Erasure
from services.accounts.logins import Logins
from services.accounts.names import Language, draw_name
from services.accounts.sessions import hash_of

MAX_BOTS = 10
MAX_LABEL_LENGTH = 40
TOKEN_LIFETIME = timedelta(days=3650)


class NewBot(NamedTuple):
    account: BotAccount
    token: str


class BotAccounts:
    def __init__(
        self, store: BotAccountStore, logins: Logins, erasure: Erasure, clock: DatabaseClock
    ) -> None:
        self._store = store
        self._logins = logins
        self._erasure = erasure
        self._clock = clock

    async def owned_by(self, owner: str) -> list[BotAccount]:
        return await self._store.owned_by(owner)

    async def create(self, owner: PlayerId, label: str, language: Language) -> NewBot | Refusal:
        if await self._logins.login_of(owner) is None:
            return Refusal.not_allowed(
                "LOGIN_NEEDED", "Only a player with a login can own a bot. Register first."
            )
        label = " ".join(label.split())
        if not is_name(label, MAX_LABEL_LENGTH):
            return Refusal.invalid(
                "INVALID_BOT_NAME",
                f"Give a name of 1 to {MAX_LABEL_LENGTH} printable characters.",
                limit=MAX_LABEL_LENGTH,
            )
        token, expires_at = secrets.token_urlsafe(32), self._clock.now() + TOKEN_LIFETIME
        name = draw_name(language)
        account = await self._store.add(owner, name, label, hash_of(token), expires_at, MAX_BOTS)
        if account is None:
            return Refusal(
                RefusalCode.LIMIT_REACHED,
                "TOO_MANY_BOTS",
                f"You have {MAX_BOTS} bots. Revoke one.",
                limit=MAX_BOTS,
            )
        return NewBot(account, token)

    async def revoke(self, owner: PlayerId, bot: str) -> Refusal | None:
        if all(account.player_id != bot for account in await self.owned_by(owner)):
            return Refusal(
                RefusalCode.NOT_FOUND,
                "NO_SUCH_BOT",
                "You have no such bot. List yours with myBots.",
            )
        await self._erasure.erase(PlayerId(bot))
        return None
