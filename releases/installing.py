"""Installs a release in a folder of its own, from its own lock file."""

import fcntl
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from releases.history import REPOSITORY, Release, ReleaseError

CACHE = REPOSITORY / ".releases"

_PRINT_ORIGIN = """
import importlib.metadata, inspect
(command,) = importlib.metadata.entry_points(group="console_scripts", name="tablee")
print(inspect.getfile(command.load()))
"""


@dataclass(frozen=True)
class Installation:
    """Both programs import the release's code, whatever the caller's folder and PYTHONPATH."""

    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @property
    def tablee(self) -> Path:
        return self.folder / "tablee"

    @property
    def python(self) -> Path:
        """It runs in `source`, so `python examples/play.py` is the release's example."""
        return self.folder / "python"


def install(release: Release, cache: Path = CACHE) -> Installation:
    """Instant once done. Of several processes that call it, one installs and the others wait."""
    cache.mkdir(parents=True, exist_ok=True)
    installation = Installation(cache.resolve() / release.commit)
    stamp = installation.folder / "installed"
    # A virtual environment holds its own path, so one that has been moved is made again.
    wanted = str(installation.folder)
    with (cache / f"{release.commit}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (stamp.exists() and stamp.read_text() == wanted):
            _install_afresh(release, installation)
            stamp.write_text(wanted)
    return installation


def _install_afresh(release: Release, installation: Installation) -> None:
    source = installation.source
    shutil.rmtree(installation.folder, ignore_errors=True)
    source.mkdir(parents=True)
    release.unpack(source)
    _run(release, source / "scripts/setup", "serve", PYTHONPATH="")

    # Today's packages have the same names as the release's, and would be found first.
    programs = source / ".venv/bin"
    _write_launcher(installation.tablee, "export PYTHONSAFEPATH=1", programs / "tablee")
    _write_launcher(installation.python, f"cd {shlex.quote(str(source))}", programs / "python")
    origin = _run(release, installation.python, "-c", _PRINT_ORIGIN, PYTHONPATH=str(REPOSITORY))
    if not Path(origin).is_relative_to(source):
        raise ReleaseError(f"The installation of {release} runs {origin}, which is not its own.")
    _run(release, installation.python, "-m", "compileall", "-q", "-x", r"/\.venv/|/tests/", ".")


def _write_launcher(path: Path, preparation: str, program: Path) -> None:
    lines = ["#!/bin/sh -e", "unset PYTHONPATH", preparation]
    path.write_text("\n".join([*lines, f'exec {shlex.quote(str(program))} "$@"\n']))
    path.chmod(0o755)


def _run(release: Release, *command: str | Path, **variables: str) -> str:
    done = subprocess.run(
        command, cwd=REPOSITORY, env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        cause = (done.stdout + done.stderr).strip().rpartition("\n")[2]
        raise ReleaseError(f"Cannot install {release}: {command[0]} failed with: {cause}")
    return done.stdout.strip()
