"""A copy of the project to which Connect Four is added, by following docs/adding-a-game.md."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import Server, enterable_folder, environment_with

ROOT = Path(__file__).parents[2]
TUTORIAL = ROOT / "docs" / "adding-a-game.md"


class ProjectCopy:
    def __init__(self, root):
        self.root = root
        # Comes before the installed project, for `tablee` and for any Python that it starts.
        self.environment = {"PYTHONPATH": root}

    def server(self, **settings):
        return Server(**self.environment, **settings)

    def run(self, *command, **settings):
        """What a command prints at the copy's root. It must succeed."""
        done = subprocess.run(
            command,
            cwd=self.root,
            env=environment_with(**self.environment, **settings),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def tool(self, name, *arguments, **settings):
        """The same, for a program of the virtual environment."""
        return self.run(f".venv/bin/{name}", *arguments, **settings)


@contextmanager
def project_with_connect_four():
    """Runs the tutorial's `cp` commands and applies its diffs, in a temporary copy."""
    with enterable_folder() as folder:
        project = ProjectCopy(folder / "tablee")
        # Other tests write bytecode meanwhile, through files that vanish.
        ignored = shutil.ignore_patterns(".*", "node_modules", "__pycache__")
        shutil.copytree(ROOT, project.root, ignore=ignored)
        (project.root / ".venv").symlink_to(sys.prefix)
        (project.root / "node_modules").symlink_to(ROOT / "node_modules")
        for block in code_blocks("sh"):
            for command in re.findall(r"^cp .*", block, re.MULTILINE):
                project.run("sh", "-c", command)
        for path, before, after in list_edits():
            text = (project.root / path).read_text()
            assert text.count(before) == 1, f"The tutorial's diff no longer fits {path}."
            (project.root / path).write_text(text.replace(before, after))
        yield project


def code_blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL.read_text(), re.MULTILINE | re.DOTALL)


def list_edits():
    """Each hunk of the tutorial's diffs: a file's path, the old text and the new."""
    for block in code_blocks("diff"):
        header, *hunks = block.split("@@\n")
        for hunk in hunks:
            lines = hunk.splitlines()
            before = "\n".join(line[1:] for line in lines if not line.startswith("+"))
            after = "\n".join(line[1:] for line in lines if not line.startswith("-"))
            yield header.removeprefix("--- ").strip(), before, after
