"""The folders that the servers need, each no more open than it must be."""

import errno
import hashlib
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from infra.embedded.system_user import SystemUser
from infra.errors import StartupError

# A socket's address holds about 100 bytes, of which its own name takes up to 20. Commas, quotes
# and the like mean something in a URL or in Postgres's list of socket folders.
FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,80}")

# Not $TMPDIR, which may be long too, and differ between two processes that must agree.
SHARED_TEMP = Path("/tmp")


@contextmanager
def open_umask() -> Iterator[None]:
    """What is made meanwhile can be read by the servers, which may run as another user."""
    usual = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(usual)


def make_enterable(folder: Path) -> None:
    """Make the folder and its missing parents, whatever the umask. Those that exist stay as is."""
    for step in (*reversed(folder.parents), folder):
        if not step.exists():
            with open_umask():  # Before a chmod, another process could find it closed.
                step.mkdir(exist_ok=True)
        elif not step.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "Not a folder", str(step))


def make_data_dir(folder: Path, account: SystemUser) -> None:
    account.require_access(folder.parent, "TABLEE_DATA_DIR")
    make_enterable(folder)
    # The folder was given to us, so we may let our user through; but a home is never ours.
    if account.uid != os.geteuid() and folder != Path.home() and not account.can_enter(folder):
        folder.chmod(folder.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
    account.require_access(folder, "TABLEE_DATA_DIR")


def make_private(folder: Path, account: SystemUser) -> None:
    """Make a folder that only this user can enter. Refuse one that somebody else put there."""
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    if not _is_ours(folder, account):
        raise StartupError(
            f"{folder} is not a folder of {account.name}: "
            "remove it, or set TABLEE_DATA_DIR to another folder."
        )
    # Through a descriptor, so that root follows no link swapped in since the check.
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        os.fchmod(descriptor, 0o700)
        os.fchown(descriptor, account.uid, account.gid)
    finally:
        os.close(descriptor)


def remove_private(folder: Path, account: SystemUser) -> None:
    with suppress(FileNotFoundError):
        if _is_ours(folder, account):
            shutil.rmtree(folder)


def _is_ours(folder: Path, account: SystemUser) -> bool:
    found = folder.lstat()
    return stat.S_ISDIR(found.st_mode) and found.st_uid in (account.uid, os.geteuid())


def socket_folder(server_folder: Path) -> Path:
    """Beside the server's data if that path suits a socket, or else a short one named after it."""
    beside = server_folder / "socket"
    if FIT_FOR_SOCKETS.fullmatch(str(beside)):
        return beside
    return SHARED_TEMP / f"tablee-{hashlib.sha256(bytes(beside)).hexdigest()[:20]}"


def rename_durably(folder: Path, target: Path) -> None:
    folder.rename(target)
    descriptor = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
