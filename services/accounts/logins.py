"""Logins and passwords, with a recovery code in place of an e-mail address."""

import asyncio
import hmac
import secrets
import unicodedata
from typing import NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.stores.credentials import Credentials, CredentialStore
from infra.stores.players import PlayerStore
from infra.stores.tokens import TokenStore
from services.accounts.invitations import Invitations
from services.accounts.sessions import BANNED, Identity, Sessions, SignIn, hash_of
from services.runtime.backlog import Backlog
from services.runtime.codes import new_code, normalized_code
from services.runtime.errors import SIGNED_OUT
from services.runtime.rate_limits import PASSWORDS, WRONG_PASSWORDS, Caller, RateLimiter

LOGIN_LENGTHS = range(3, 33)
PASSWORD_LENGTHS = range(8, 129)
RECOVERY_GROUPS = 4
HASHES_AT_ONCE = 2
MAX_WAITING = 500  # more than a school sends at once, and hashed before a client gives up

_WRONG = Refusal(
    RefusalCode.WRONG_CREDENTIALS,
    "WRONG_CREDENTIALS",
    "That login does not go with that password or code. Try again.",
)
_WRONG_PASSWORD = Refusal(
    RefusalCode.WRONG_CREDENTIALS, "WRONG_PASSWORD", "That is not your present password. Try again."
)


class Recoverable(NamedTuple):
    recovery_code: str
    sign_in: SignIn


class Logins:
    """A login that does not exist takes the same work, and gets the same answer, as a wrong one."""

    def __init__(
        self,
        credentials: CredentialStore,
        players: PlayerStore,
        tokens: TokenStore,
        sessions: Sessions,
        invitations: Invitations,
        limiter: RateLimiter,
    ) -> None:
        self._credentials = credentials
        self._players = players
        self._tokens = tokens
        self._sessions = sessions
        self._invitations = invitations
        self._limiter = limiter
        # OWASP's least for argon2id: a whole class signs in at once, beside running games.
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._hashers = asyncio.Semaphore(HASHES_AT_ONCE)
        self._backlog = Backlog(MAX_WAITING)
        self._decoy_hash = self._hasher.hash(secrets.token_hex())

    async def login_of(self, player: PlayerId) -> str | None:
        account_details = await self._players.account_details(player)
        return account_details.login if account_details else None

    async def register(
        self,
        player: PlayerId,
        address: str,
        login: str,
        password: str,
        invitation: str | None = None,
    ) -> Recoverable | Refusal:
        with self._backlog.slot():
            return await self._register(player, address, login, password, invitation)

    async def sign_in(
        self, address: str, login: str, password: str, *, even_if_banned: bool = False
    ) -> SignIn | Refusal:
        with self._backlog.slot():  # first, or being turned away would count as a wrong guess
            return await self._sign_in(address, login, password, even_if_banned)

    async def recover(
        self, address: str, login: str, recovery_code: str, new_password: str
    ) -> Recoverable | Refusal:
        """Sets a new password and a new code, and signs out everywhere else."""
        with self._backlog.slot():
            return await self._recover(address, login, recovery_code, new_password)

    async def change_password(
        self, identity: Identity, address: str, password: str, new_password: str
    ) -> Recoverable | Refusal:
        """Also replaces the code, which whoever knew the password may have made, and all tokens."""
        if refusal := _check_password(new_password):
            return refusal
        with self._backlog.slot():
            known = await self._confirm(identity.player, address, password)
            if isinstance(known, Refusal):
                return known
            code = await self._replace(known, await self._hash(new_password))
        if code is None:
            return _WRONG_PASSWORD
        await self._sessions.sign_out(identity, everywhere=True)
        return Recoverable(code, await self._sessions.sign_in(identity.player))

    async def renew_recovery_code(
        self, player: PlayerId, address: str, password: str
    ) -> str | Refusal:
        with self._backlog.slot():
            known = await self._confirm(player, address, password)
        if isinstance(known, Refusal):
            return known
        return await self._replace(known, known.password_hash) or _WRONG_PASSWORD

    async def player_of(self, login: str) -> PlayerId | None:
        """For the operator."""
        known = await self._credentials.of_login(canonical_login(login))
        return PlayerId(known.player_id) if known else None

    async def reset_recovery_code(self, login: str) -> str | None:
        """For the operator, who needs no password. None if there is no such login."""
        while known := await self._credentials.of_login(canonical_login(login)):
            if code := await self._replace(known, known.password_hash):
                return code
        return None

    async def _register(
        self, player: PlayerId, address: str, login: str, password: str, invitation: str | None
    ) -> Recoverable | Refusal:
        login = canonical_login(login)
        if refusal := _check_login(login) or _check_password(password):
            return refusal
        if (await self._sessions.profiles([player]))[0].is_bot:
            return Refusal.not_allowed("BOT_HAS_NO_LOGIN", "A bot has no login. Use its token.")
        if await self.login_of(player):
            return Refusal.not_allowed(
                "ALREADY_REGISTERED", "You have a login already. Sign in with it."
            )
        if isinstance(invitation_hash := await self._invitations.to_use(invitation), Refusal):
            return invitation_hash
        await self._limiter.spend(PASSWORDS, Caller(player, address))
        code = _recovery_code()
        new = Credentials(player, login, await self._hash(password), hash_of(normalized_code(code)))
        if not await self._credentials.add(new, invitation_hash):
            if isinstance(used := await self._invitations.to_use(invitation), Refusal):
                return used
            if await self._players.account_details(player) is None:
                return SIGNED_OUT
            return Refusal(
                RefusalCode.LOGIN_TAKEN, "LOGIN_TAKEN", "That login is taken. Pick another."
            )
        return Recoverable(code, await self._sessions.sign_in(player))

    async def _sign_in(
        self, address: str, login: str, password: str, even_if_banned: bool
    ) -> SignIn | Refusal:
        known = await self._authenticate(address, login, password)
        if known is None:
            return _WRONG
        admit = self._sessions.sign_in if even_if_banned else self._admit
        admitted = await admit(PlayerId(known.player_id))
        # Read after the token is stored: a new password either shows here, or is yet to revoke it.
        now = await self._credentials.of_login(known.login)
        return admitted if now and now.password_hash == known.password_hash else _WRONG

    async def _recover(
        self, address: str, login: str, recovery_code: str, new_password: str
    ) -> Recoverable | Refusal:
        if refusal := _check_password(new_password):
            return refusal
        _, known = await self._look_up(address, login, purpose="recovery")
        if not known or not hmac.compare_digest(
            known.recovery_hash, hash_of(normalized_code(recovery_code))
        ):
            return _WRONG
        player = PlayerId(known.player_id)
        if await self._is_banned(player):
            return BANNED
        code = await self._replace(known, await self._hash(new_password))
        if code is None:
            return _WRONG
        await self._tokens.revoke_all(player)
        return Recoverable(code, await self._sessions.sign_in(player))

    async def _replace(self, known: Credentials, password_hash: str) -> str | None:
        """Returns the new recovery code, or None if another request has changed them first."""
        code = _recovery_code()
        code_hash = hash_of(normalized_code(code))
        return code if await self._credentials.replace(known, password_hash, code_hash) else None

    async def _confirm(
        self, player: PlayerId, address: str, password: str
    ) -> Credentials | Refusal:
        """A token is not enough on a shared device. A wrong guess counts as one at signing in."""
        login = await self.login_of(player)
        if login is None:
            return Refusal.not_allowed("LOGIN_NEEDED", "You have no password. Register first.")
        return await self._authenticate(address, login, password) or _WRONG_PASSWORD

    async def _authenticate(self, address: str, login: str, password: str) -> Credentials | None:
        guesser, known = await self._look_up(address, login)
        if not await self._verify(known.password_hash if known else self._decoy_hash, password):
            return None
        await self._limiter.refund(WRONG_PASSWORDS, guesser)
        return known

    async def _look_up(
        self, address: str, login: str, purpose: str = "password"
    ) -> tuple[Caller, Credentials | None]:
        login = canonical_login(login)
        guesser = Caller(PlayerId(hash_of(f"{purpose}:{login}").hex()), address)
        async with self._limiter.spending(PASSWORDS, guesser):
            await self._limiter.spend(WRONG_PASSWORDS, guesser)
        return guesser, None if _check_login(login) else await self._credentials.of_login(login)

    async def _admit(self, player: PlayerId) -> SignIn | Refusal:
        return BANNED if await self._is_banned(player) else await self._sessions.sign_in(player)

    async def _is_banned(self, player: PlayerId) -> bool:
        account_details = await self._players.account_details(player)
        return bool(account_details and account_details.banned_at)

    async def _hash(self, password: str) -> str:
        async with self._hashers:
            return await asyncio.to_thread(self._hasher.hash, _composed(password))

    async def _verify(self, password_hash: str, password: str) -> bool:
        if len(password) > PASSWORD_LENGTHS[-1]:
            return False
        try:
            async with self._hashers:
                return await asyncio.to_thread(
                    self._hasher.verify, password_hash, _composed(password)
                )
        except VerificationError:
            return False


def _composed(text: str) -> str:
    """Keyboards differ in how they send an accent."""
    return unicodedata.normalize("NFKC", text)


def canonical_login(login: str) -> str:
    return _composed(login.strip()[: 4 * LOGIN_LENGTHS[-1]]).casefold()


def _check_login(login: str) -> Refusal | None:
    least, most = LOGIN_LENGTHS[0], LOGIN_LENGTHS[-1]
    advice = (
        f"Give a login of {least} to {most} letters, digits, dots, dashes or underscores."
        " It is never shown to others."
    )
    if not all(sign.isalnum() or sign in "._-" for sign in login):
        return Refusal.invalid("LOGIN_CHARACTERS", advice)
    if len(login) < least:
        return Refusal.invalid("LOGIN_TOO_SHORT", advice, limit=least)
    if len(login) > most:
        return Refusal.invalid("LOGIN_TOO_LONG", advice, limit=most)
    return None


def _check_password(password: str) -> Refusal | None:
    least, most = PASSWORD_LENGTHS[0], PASSWORD_LENGTHS[-1]
    advice = f"Give a password of {least} to {most} characters."
    if len(password) < least:
        return Refusal.invalid("PASSWORD_TOO_SHORT", advice, limit=least)
    if len(password) > most:
        return Refusal.invalid("PASSWORD_TOO_LONG", advice, limit=most)
    if "\0" in password:
        return Refusal.invalid("PASSWORD_CHARACTERS", "Give a password without a null character.")
    return None


def _recovery_code() -> str:
    return "-".join(new_code(4) for _ in range(RECOVERY_GROUPS))
