"""C1: the teachers of a class besides its owner."""

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.settings.rates import Rate
from infra.stores.classes import ClassEdit, SchoolClass
from infra.stores.credentials import CredentialStore
from services.accounts.logins import canonical_login
from services.classes.directory import NO_SUCH_CLASS, OWNER_ONLY, Directory
from services.classes.editing import Editing
from services.runtime.rate_limits import Caller, RateLimit, RateLimiter

MAX_COLLEAGUES = 10
MAX_CLASSES_TAUGHT = 60

# Either answer tells whether a login exists, so every try counts.
_PER_OWNER, _PER_ADDRESS = Rate("20/1h"), Rate("200/1h")
LOGINS_TRIED = RateLimit("logins tried", lambda _: _PER_OWNER, lambda _: _PER_ADDRESS)


class Colleagues:
    def __init__(
        self,
        editing: Editing,
        directory: Directory,
        credentials: CredentialStore,
        limiter: RateLimiter,
    ) -> None:
        self._editing = editing
        self._directory = directory
        self._credentials = credentials
        self._limiter = limiter

    async def add(
        self, owner: PlayerId, address: str, class_id: str, login: str
    ) -> SchoolClass | Refusal:
        found = await self._directory.taught(class_id, owner)
        if found is None or found.owner != owner:
            return OWNER_ONLY if found else NO_SUCH_CLASS
        await self._limiter.spend(LOGINS_TRIED, Caller(owner, address))
        login = canonical_login(login)
        known = await self._credentials.of_login(login) if login.isprintable() else None
        if known is None:
            return Refusal(
                RefusalCode.NOT_FOUND, "NO_SUCH_LOGIN", "Nobody has that login. Ask them for it."
            )
        taught = len(await self._directory.taught_by(known.player_id))

        async def change(edit: ClassEdit, before: SchoolClass) -> Refusal | None:
            if known.player_id in before.teachers:
                return None
            if len(before.colleagues) >= MAX_COLLEAGUES:
                return Refusal(
                    RefusalCode.LIMIT_REACHED,
                    "TOO_MANY_COLLEAGUES",
                    f"A class has {MAX_COLLEAGUES} colleagues at most. Remove one.",
                    limit=MAX_COLLEAGUES,
                )
            if taught >= MAX_CLASSES_TAUGHT:
                return Refusal(
                    RefusalCode.LIMIT_REACHED,
                    "COLLEAGUE_HAS_TOO_MANY_CLASSES",
                    f"They teach {MAX_CLASSES_TAUGHT} classes. Ask them to leave one.",
                    limit=MAX_CLASSES_TAUGHT,
                )
            await edit.add_colleague(known.player_id)
            return None

        return await self._editing.change(owner, class_id, change)

    async def remove(self, teacher: PlayerId, class_id: str, colleague: str) -> Refusal | None:
        """The owner removes anybody else, and a colleague only themselves."""

        async def change(edit: ClassEdit, before: SchoolClass) -> Refusal | None:
            if teacher not in (before.owner, colleague):
                return OWNER_ONLY
            if colleague == before.owner:
                return Refusal.not_allowed(
                    "OWNER_STAYS", "A class keeps its owner. Delete the class instead."
                )
            if colleague in before.colleagues:
                await edit.remove_colleague(colleague)
            return None

        result = await self._editing.change(teacher, class_id, change)
        return result if isinstance(result, Refusal) else None
