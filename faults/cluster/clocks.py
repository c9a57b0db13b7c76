"""Sets the clock of some processes wrong, and leaves the machine's alone.

libfaketime would do, but with the uptime left true it makes Python 3.11's `time.sleep` fail.
"""

import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from faults.errors import CannotRun
from infra.embedded.server import Server
from infra.embedded.system_user import SystemUser

SOURCE = Path(__file__).with_name("wrong_clock.c")


def why_no_clock_can_be_set() -> str | None:
    return None if sys.platform == "linux" and shutil.which("gcc") else "it needs Linux and gcc"


class SettableClock:
    """The clock of each process that is started with `environment`. It begins right."""

    def __init__(self, folder: Path, name: str) -> None:
        library, self._file = folder / "wrong_clock.so", folder / f"{name}.clock"
        if not library.exists():
            _compile(library)
        self._file.write_bytes(bytes(8))
        for shared in (library, self._file):
            shared.chmod(0o644)  # Postgres may run as another user
        self.environment = {"LD_PRELOAD": str(library), "CLOCK_ERROR_FILE": str(self._file)}

    def set(self, seconds_ahead: int) -> None:
        with self._file.open("r+b") as file:  # in place, as the processes have it mapped
            file.write(struct.pack("q", seconds_ahead))

    def give_to(self, server: Server) -> None:
        """From its next start."""
        account = server.account
        server.account = _Preloading(account.name, account.uid, account.gid, self.environment)


@dataclass(frozen=True)
class _Preloading(SystemUser):
    variables: dict[str, str] = field(default_factory=dict)

    def spawn(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        assignments = [f"{name}={value}" for name, value in self.variables.items()]
        return super().spawn(["env", *assignments, *command], **options)


def _compile(library: Path) -> None:
    command = ["gcc", "-O2", "-shared", "-fPIC", "-o", str(library), str(SOURCE), "-ldl"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise CannotRun(f"Cannot compile {SOURCE.name}: {done.stderr.strip()}")
