"""Installs conda-forge's Postgres and Redis into the cache, once."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from infra.embedded.failures import cause_in
from infra.embedded.folders import make_enterable, open_umask
from infra.embedded.locks import exclusively, open_private

CHANNEL = "conda-forge"
POSTGRES_MAJOR = 18  # For new data. Data stays with its own major: see docs/backups.md.
REDIS_MAJOR = 8


class DownloadFailed(Exception):
    """The message is the cause, in one line."""


class Download:
    def __init__(self, cache_dir: Path, postgres_major: int = POSTGRES_MAJOR) -> None:
        self.cache_dir = cache_dir
        self._postgres_major = postgres_major
        self._prefix = cache_dir / f"postgresql-{postgres_major}-redis-{REDIS_MAJOR}"
        # Written last. It names the prefix, as the programs have that path built into them.
        self._receipt = self._prefix / "installed-at"
        self.bin_dir = self._prefix / "bin"

    def is_complete(self) -> bool:
        try:
            return self._receipt.read_bytes() == bytes(self._prefix)
        except (FileNotFoundError, NotADirectoryError):
            return False

    def complete(self, patience_seconds: float) -> None:
        """Install, unless the channel takes longer than our patience to list its packages."""
        try:
            make_enterable(self.cache_dir)
            with open_private(self.cache_dir / "install.lock") as lock, exclusively(lock):
                if not self.is_complete():  # Another process may have done it while we waited.
                    self._install_afresh(patience_seconds)
        except TimeoutError as error:
            raise DownloadFailed(f"{CHANNEL} did not answer") from error
        except Exception as error:  # Rattler's errors have no narrower base in common.
            raise DownloadFailed(cause_in(str(error)).removeprefix("Caused by: ")) from error

    def _install_afresh(self, patience_seconds: float) -> None:
        if self._prefix.exists():
            shutil.rmtree(self._prefix)
        with open_umask():
            asyncio.run(self._fetch_and_link(patience_seconds))
            os.sync()  # After a power cut, the receipt must not vouch for files that were lost.
            self._receipt.write_bytes(bytes(self._prefix))

    async def _fetch_and_link(self, patience_seconds: float) -> None:
        import rattler  # Heavy, and needed on the first start only.

        async with asyncio.timeout(patience_seconds):
            packages = await rattler.solve(
                [CHANNEL],
                [f"postgresql {self._postgres_major}.*", f"redis-server {REDIS_MAJOR}.*"],
                gateway=rattler.Gateway(cache_dir=self.cache_dir / "repodata"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        print(f"Installing Postgres and Redis into {self.cache_dir}, once.", file=sys.stderr)
        await rattler.install(
            packages, self._prefix, cache_dir=self.cache_dir / "packages", show_progress=True
        )
