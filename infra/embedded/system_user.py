"""The user that the servers run as."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from infra.embedded.failures import explained
from infra.errors import StartupError

# The servers get none of our environment: it holds secrets, and PG* variables would steer them.
ENVIRONMENT = {"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"}


@dataclass(frozen=True)
class SystemUser:
    name: str
    uid: int
    gid: int

    @classmethod
    def for_files(cls, *paths: Path) -> Self:
        """Ourselves; or for root, which Postgres refuses, the files' owner, tablee or nobody."""
        if os.geteuid() != 0:
            return cls(f"user {os.geteuid()}", os.geteuid(), os.getegid())
        for path in paths:
            if path.exists() and (owner := path.stat()).st_uid != 0:
                return cls(f"user {owner.st_uid}", owner.st_uid, owner.st_gid)
        for name in ("tablee", "nobody"):
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(f"user {name}", entry.pw_uid, entry.pw_gid)
        raise StartupError("Postgres refuses to run as root: create a user named tablee for it.")

    def spawn(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        """Start a program as this user, in a session of its own, which Ctrl-C does not reach."""
        if self.uid != os.geteuid():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return subprocess.Popen(
            command, cwd="/", env=ENVIRONMENT, umask=0o077, start_new_session=True, **options
        )

    def run(self, command: Sequence[str | Path], **options: Any) -> tuple[bool, str]:
        """Run a program to its end. Gives whether it succeeded, and what it printed."""
        with self.spawn(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        ) as process:
            try:
                output, _ = process.communicate()
            finally:
                process.kill()
        return process.returncode == 0, output.decode(errors="replace")

    def can_enter(self, folder: Path) -> bool:
        # Trying is the one check that takes groups, ACLs and security modules into account.
        with explained(f"run a program as {self.name}"):
            entered, _ = self.run(["/bin/sh", "-c", 'cd "$0"', folder])
        return entered

    def require_access(self, folder: Path, variable: str) -> None:
        """Check that this user can enter as much of the folder's path as exists."""
        existing = [step for step in (folder, *folder.parents) if os.path.isdir(step)]  # noqa: PTH112 (pathlib's raises when denied)
        if not self.can_enter(existing[0]):
            closed = next(step for step in reversed(existing) if not self.can_enter(step))
            raise StartupError(
                f"The embedded servers run as {self.name}, who cannot enter {closed}: "
                f"set {variable} to a folder outside it."
            )
