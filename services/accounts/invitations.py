"""The operator's invitations, without which nobody registers on a private site."""

import secrets
from datetime import datetime

from domain.refusals import Refusal
from infra.stores.account_invitations import AccountInvitationStore
from services.accounts.sessions import hash_of

_NEEDED = Refusal.not_allowed(
    "INVITATION_NEEDED", "This site is private. Ask its operator for an invitation."
)
_NOT_VALID = Refusal.not_allowed(
    "INVITATION_NOT_VALID",
    "That invitation has been used, has expired or is mistyped. Ask the operator for another.",
)


class Invitations:
    def __init__(self, store: AccountInvitationStore, *, are_needed: bool) -> None:
        self._store = store
        self._are_needed = are_needed
        self.count = store.count
        self.revoke_all = store.revoke_all

    async def issue(self, count: int, expires_at: datetime) -> list[str]:
        codes = [secrets.token_hex(16) for _ in range(count)]
        await self._store.add(list(map(hash_of, codes)), expires_at)
        return codes

    async def to_use(self, code: str | None) -> bytes | Refusal | None:
        """The hash of the invitation that registering must use up. None if it needs none."""
        if not self._are_needed:
            return None
        if not code:
            return _NEEDED
        is_valid = code.isascii() and await self._store.is_valid(hash_of(code))
        return hash_of(code) if is_valid else _NOT_VALID
