import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from releases import RELEASES, Release, ReleaseError, install
from tests.releases.programs import output_of


def test_a_commit_that_the_clone_lacks_is_refused_in_one_line(tmp_path):
    with pytest.raises(ReleaseError, match=r"^Cannot read release 0\b.*\Z"):
        install(Release("0", "f" * 40), tmp_path)


def test_without_git_the_refusal_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(ReleaseError, match="git is not on the PATH"):
        install(RELEASES[0], tmp_path)


def test_callers_take_turns_and_a_failed_installation_is_not_kept(tmp_path):
    turns = tmp_path / "turns"

    class Broken(Release):
        def unpack(self, folder):
            setup = folder / "scripts/setup"
            setup.parent.mkdir()
            setup.write_text(
                f"#!/bin/sh\necho in >>{turns}; sleep 0.1; echo out >>{turns}; echo No room; exit 1"
            )
            setup.chmod(0o755)

    with ThreadPoolExecutor() as pool:
        tries = [pool.submit(install, Broken("0", "f" * 40), tmp_path) for _ in range(3)]

    assert all(str(each.exception()).endswith("failed with: No room") for each in tries)
    assert turns.read_text().split() == ["in", "out"] * 3


@pytest.mark.lengthy
def test_a_release_runs_its_own_code_whatever_the_folder_and_the_path(
    release, tmp_path, monkeypatch
):
    (tmp_path / "api").mkdir()
    (tmp_path / "api/__init__.py").write_text("raise SystemExit('Not the release')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    unguarded = subprocess.run([release.source / ".venv/bin/tablee"], capture_output=True)
    origin = output_of(release.python, "-c", "import api; print(api.__file__)")

    assert unguarded.stderr == b"Not the release\n"
    assert Path(origin).is_relative_to(release.source)
    # The published schema is what tests/api/test_schema.py takes for the release's.
    published = (release.source / "docs/schema.graphql").read_text()
    assert output_of(release.tablee, "schema") == published
