"""Reads a release out of the repository's history."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


class ReleaseError(Exception):
    """Its message is one line, which says what to do."""


@dataclass(frozen=True)
class Release:
    name: str
    commit: str

    def __str__(self) -> str:
        return f"release {self.name}"

    def read(self, path: str) -> str:
        """One of its files. Nothing is installed."""
        return self._git("show", f"{self.commit}:{path}").decode()

    def unpack(self, folder: Path) -> None:
        archive = self._git("archive", "--format=tar", self.commit)
        subprocess.run(["tar", "-xf", "-", "-C", folder], input=archive, check=True)

    def _git(self, *arguments: str) -> bytes:
        try:
            done = subprocess.run(["git", *arguments], cwd=REPOSITORY, capture_output=True)
        except FileNotFoundError:
            raise ReleaseError(f"Cannot read {self}: git is not on the PATH.") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").partition("\n")[0]
            raise ReleaseError(
                f"Cannot read {self} from commit {self.commit[:7]} ({cause})."
                " It needs a clone with the whole history: try `git fetch --unshallow`."
            )
        return done.stdout
