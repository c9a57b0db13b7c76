"""A player's pictures: adding them within the quota, and reading them back."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from datetime import timedelta

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from infra.stores.picture_files import PictureFile
from infra.stores.pictures import PictureStore
from services.packs.jobs import PreparePicture
from services.packs.pictures.addresses import Addresses
from services.packs.pictures.formats import REFUSALS, Fault, format_of
from services.packs.quota import PackQuota
from services.packs.workers import Worker
from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.errors import Refused
from services.runtime.ids import is_id

DRAFT_LIFETIME = timedelta(days=30)  # of a picture that no pack holds
READS_AT_ONCE, READS_PER_ADDRESS = 4, 2  # the games need the other connections to Postgres

_NO_SUCH_PICTURE = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_PICTURE", "There is no such picture. It may have been deleted."
)


class Pictures:
    def __init__(self, store: PictureStore, quota: PackQuota, addresses: Addresses) -> None:
        self.addresses = addresses
        self._store = store
        self._quota = quota
        self._worker = Worker()  # its own, so that a picture never waits behind a large sheet
        self._reads = ConcurrencyLimit(READS_AT_ONCE, READS_PER_ADDRESS)

    async def upload(self, owner: PlayerId, address: str, data: bytes) -> str:
        """Its id."""
        kind = format_of(data)
        file = kind if isinstance(kind, Fault) else await self._worker.run(PreparePicture(), data)
        if isinstance(file, Fault):
            raise Refused(REFUSALS[file])
        async with self.adding(owner, address, [file]) as ids:
            return ids[file.digest]

    @asynccontextmanager
    async def adding(
        self, owner: PlayerId, address: str, files: Iterable[PictureFile]
    ) -> AsyncIterator[dict[str, str]]:
        """Gives their ids, by digest. If the block is refused, the new ones are taken back."""
        by_digest = {file.digest: file for file in files}
        known = await self._store.renew_digests(owner, by_digest)
        if not (new := [file for digest, file in by_digest.items() if digest not in known]):
            yield known
            return
        async with self._quota.storing(owner, address, sum(len(it.content) for it in new)):
            added = await self._store.add(owner, new, self._quota.bytes_per_player)
            try:
                yield known | added
            except Refused:
                await self._store.discard(added.values())
                raise

    async def renew(self, owner: PlayerId, ids: Iterable[str]) -> dict[str, int]:
        """Keeps them for a draft. Gives the sizes of those that are the owner's, by id."""
        return await self._store.renew(owner, set(filter(is_id, ids)))

    async def files(self, ids: Collection[str]) -> dict[str, PictureFile] | None:
        """By id. None if one has been deleted."""
        files = {}
        for picture_id in ids:
            if (file := await self._store.file(picture_id)) is None:
                return None
            files[picture_id] = file
        return files

    async def at(self, name: str, address: str) -> PictureFile:
        """For whoever knows the last part of its address."""
        if picture_id := self.addresses.id_in(name):
            async with self._reads.taken_by(address):
                if file := await self._store.file(picture_id):
                    return file
        raise Refused(_NO_SUCH_PICTURE)
