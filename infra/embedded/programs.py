"""Chooses the program to run: the one in the cache, else a download, else an installed one."""

from collections.abc import Callable
from pathlib import Path

import structlog

from infra.embedded.download import POSTGRES_MAJOR, Download, DownloadFailed
from infra.embedded.installed import installed_postgres, installed_redis
from infra.embedded.system_user import SystemUser
from infra.errors import StartupError

OLDEST_POSTGRES = 15
OLDEST_REDIS = 7

# A firewall that drops packets looks like a slow network. Wait long only if there is no choice.
PATIENCE_SECONDS = 60
PATIENCE_WITH_FALLBACK_SECONDS = 5

log = structlog.get_logger()


def postgres_program(cache_dir: Path, account: SystemUser, data: Path) -> Path:
    """A `postgres` that can open this data: only the major version that made it can."""
    major = major_that_made(data)
    if major is None:
        return _downloaded_or_installed(
            "postgres",
            Download(cache_dir),
            account,
            fallback=lambda: _newest(installed_postgres(account), OLDEST_POSTGRES),
            advice=f"install Postgres {OLDEST_POSTGRES} or later, or set DATABASE_URL",
        )
    if major != POSTGRES_MAJOR and (program := installed_postgres(account).get(major)):
        return program
    advice = f"install Postgres {major}, which made {data}"
    if not OLDEST_POSTGRES <= major <= POSTGRES_MAJOR:
        raise StartupError(
            f"This release runs Postgres {POSTGRES_MAJOR}, and leaves the data untouched: {advice},"
            " or run `tablee backup` with the release that last served it, and `tablee restore`"
            " with a new TABLEE_DATA_DIR."
        )
    return _downloaded_or_installed(
        "postgres",
        Download(cache_dir, major),
        account,
        fallback=lambda: installed_postgres(account).get(major),
        advice=f"{advice}, or set TABLEE_DATA_DIR elsewhere",
    )


def redis_program(cache_dir: Path, account: SystemUser) -> Path:
    return _downloaded_or_installed(
        "redis-server",
        Download(cache_dir),
        account,
        fallback=lambda: _newest(installed_redis(account), OLDEST_REDIS),
        advice=f"install Redis {OLDEST_REDIS} or later, or Valkey, or set REDIS_URL",
    )


def _downloaded_or_installed(
    name: str,
    download: Download,
    account: SystemUser,
    fallback: Callable[[], Path | None],
    advice: str,
) -> Path:
    # Nothing inside the cache is checked yet: another process may be replacing a half install.
    account.require_access(download.cache_dir, "TABLEE_CACHE_DIR")
    if not download.is_complete():
        installed = fallback()
        try:
            download.complete(PATIENCE_WITH_FALLBACK_SECONDS if installed else PATIENCE_SECONDS)
        except DownloadFailed as failure:
            if installed is None:
                raise StartupError(
                    f"Cannot download {name} into {download.cache_dir} ({failure}): {advice}."
                ) from failure
            log.warning("download failed", cause=str(failure), using=str(installed))
            return installed
    account.require_access(download.bin_dir, "TABLEE_CACHE_DIR")
    return download.bin_dir / name


def _newest(by_major: dict[int, Path], oldest: int) -> Path | None:
    newest = max(by_major, default=0)
    return by_major[newest] if newest >= oldest else None


def major_that_made(data: Path) -> int | None:
    if not data.exists():
        return None
    version_file = data / "PG_VERSION"
    try:
        return int(version_file.read_bytes())
    except ValueError:
        raise StartupError(f"{version_file} is damaged: it should hold a version.") from None
