"""Signing in and out."""

from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.accounts.account import LANGUAGE, DoneResult, done_unless
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.guards import refusing, signed_in
from api.schema.common.players import Player
from api.schema.common.refusals import Refusal
from domain import refusals
from domain.actors import PlayerId
from services.accounts.logins import Recoverable
from services.accounts.names import Language
from services.accounts.sessions import Identity, SignIn
from services.runtime.rate_limits import ACCOUNT_CHANGES, NEW_GUESTS, Caller

LOGIN = argument("3 to 32 letters, digits, dots, dashes or underscores, in any case.")
PASSWORD = argument("8 to 128 characters.")
PRESENT_PASSWORD = argument("The viewer's password.")


@strawberry.type(description="A successful sign-in.")
class SignedIn:
    token: str = described("Send it as `Bearer <token>`. It cannot be shown again.")
    expires_at: datetime = described("When the token stops working. Renew it before.")
    player: Player = described("Whom the token signs in.")
    recovery_code: str | None = described(
        "After `register`, `recoverAccount` and `changePassword`: the one way back from a lost"
        " password. It cannot be shown again."
    )

    @classmethod
    def of(cls, sign_in: SignIn, recovery_code: str | None = None) -> Self:
        token, expires_at, profile = sign_in
        return cls(
            token=token,
            expires_at=expires_at,
            player=Player.of(profile),
            recovery_code=recovery_code,
        )


@strawberry.type(description="A recovery code that has replaced the last.")
class NewRecoveryCode:
    recovery_code: str = described("It cannot be shown again.")


RecoveryCodeResult = Annotated[
    NewRecoveryCode | Refusal,
    strawberry.union("RecoveryCodeResult", description="The answer to `renewRecoveryCode`."),
]
SignInResult = Annotated[
    SignedIn | Refusal, strawberry.union("SignInResult", description="The answer to a sign-in.")
]


def _present(outcome: SignIn | Recoverable | refusals.Refusal) -> SignInResult:
    if isinstance(outcome, Recoverable):
        return SignedIn.of(outcome.sign_in, outcome.recovery_code)
    return SignedIn.of(outcome) if isinstance(outcome, SignIn) else Refusal.of(outcome)


async def _identity(info: Info) -> Identity:
    """Only behind `signed_in`."""
    identity = await info.context.identity_even_if_banned()
    assert identity is not None
    return identity


@strawberry.type
class SignInMutations:
    @resolver
    async def sign_in_as_guest(
        self, info: Info, language: Annotated[Language, LANGUAGE] = Language.FR
    ) -> SignInResult:
        """Makes a new player, with a generated name."""
        services = info.context.services

        async def create_guest() -> SignIn:
            await services.runtime.limiter.spend(NEW_GUESTS, Caller(None, info.context.address))
            guest = await services.accounts.sessions.sign_in_as_guest(language)
            await services.safety.addresses.note_new_guest(guest.profile.id, info.context.address)
            return guest

        return _present(await refusing(create_guest()))

    @resolver
    async def register(
        self,
        info: Info,
        login: Annotated[str, LOGIN],
        password: Annotated[str, PASSWORD],
        invitation: Annotated[
            str | None, argument("From the operator's link. Only a private site needs one.")
        ] = None,
    ) -> SignInResult:
        """Gives the viewer, a guest, a login. They keep their games and rating. If the answer is
        lost, their token still works, and `renewRecoveryCode` gives another code.
        """
        logins, address = info.context.services.accounts.logins, info.context.address
        return _present(
            await signed_in(
                info,
                ACCOUNT_CHANGES,
                lambda player: logins.register(player, address, login, password, invitation),
            )
        )

    @resolver
    async def sign_in(
        self,
        info: Info,
        login: Annotated[str, LOGIN],
        password: Annotated[str, PASSWORD],
        even_if_banned: Annotated[
            bool,
            argument("Gives a banned player a token, for `myConduct`, `myData` and `deleteMe`."),
        ] = False,
    ) -> SignInResult:
        """Signs in a player who has a login."""
        logins, address = info.context.services.accounts.logins, info.context.address
        signing_in = logins.sign_in(address, login, password, even_if_banned=even_if_banned)
        return _present(await refusing(signing_in))

    @resolver
    async def recover_account(
        self,
        info: Info,
        login: Annotated[str, LOGIN],
        recovery_code: Annotated[str, argument("The latest one, in any case.")],
        new_password: Annotated[str, PASSWORD],
    ) -> SignInResult:
        """Sets a new password, gives a new recovery code, and signs out everywhere else."""
        logins, address = info.context.services.accounts.logins, info.context.address
        return _present(await refusing(logins.recover(address, login, recovery_code, new_password)))

    @resolver
    async def change_password(
        self,
        info: Info,
        password: Annotated[str, PRESENT_PASSWORD],
        new_password: Annotated[str, PASSWORD],
    ) -> SignInResult:
        """Ends all the viewer's tokens, this one too. Gives a new token and a new recovery code."""
        logins, address = info.context.services.accounts.logins, info.context.address

        async def change(_: PlayerId) -> Recoverable | refusals.Refusal:
            return await logins.change_password(
                await _identity(info), address, password, new_password
            )

        return _present(await signed_in(info, ACCOUNT_CHANGES, change))

    @resolver
    async def renew_recovery_code(
        self, info: Info, password: Annotated[str, PRESENT_PASSWORD]
    ) -> RecoveryCodeResult:
        """Gives a new recovery code. The last one stops working."""
        logins, address = info.context.services.accounts.logins, info.context.address
        code = await signed_in(
            info, ACCOUNT_CHANGES, lambda me: logins.renew_recovery_code(me, address, password)
        )
        return NewRecoveryCode(recovery_code=code) if isinstance(code, str) else Refusal.of(code)

    @resolver
    async def renew_token(self, info: Info) -> SignInResult:
        """A fresh token for the viewer. The old one works until it expires."""

        async def renew(_: PlayerId) -> SignIn | refusals.Refusal:
            return await info.context.services.accounts.sessions.renew(await _identity(info))

        return _present(await signed_in(info, ACCOUNT_CHANGES, renew))

    @resolver
    async def sign_out(
        self,
        info: Info,
        everywhere: Annotated[
            bool, argument("Ends all the viewer's tokens, not only this.")
        ] = False,
    ) -> DoneResult:
        """Ends the token, and closes its sockets. A guest with no token left is erased."""

        async def sign_out(_: PlayerId) -> None:
            sessions = info.context.services.accounts.sessions
            await sessions.sign_out(await _identity(info), everywhere=everywhere)

        return done_unless(await signed_in(info, ACCOUNT_CHANGES, sign_out, even_if_banned=True))
