import os
import re
from pathlib import Path

import msgspec

from infra.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
SOURCE_SUFFIXES = (".py", ".js", ".ts", ".css", ".sql", ".yaml", ".toml", ".md")
NOT_SOURCE = {".git", ".venv", ".releases", "node_modules", "__pycache__"}


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def project_paths():
    for folder, folders, files in os.walk(ROOT):
        folders[:] = set(folders) - NOT_SOURCE
        yield from (f"{folder}/{name}" for name in folders + files)


def paths_named_in(page):
    """Code spans that end like a source file, or start with one of the project's folders."""
    folders = tuple(f"{each.name}/" for each in ROOT.iterdir() if each.name not in NOT_SOURCE)
    spans = re.findall(r"`([\w.-][\w./-]+)`", page.read_text())
    return [span for span in spans if span.endswith(SOURCE_SUFFIXES) or span.startswith(folders)]


def test_the_manual_names_every_setting_and_no_other():
    text = " ".join(page.read_text() for page in PAGES)

    named = set(re.findall(r"\b(?:TABLEE_(?!TEST_)[A-Z_]+|DATABASE_URL|REDIS_URL)\b", text))

    # That one is the example bots'.
    assert named - {"TABLEE_TOKEN"} == {
        setting.encode_name for setting in msgspec.structs.fields(Settings)
    }


def test_every_link_within_the_project_leads_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, link))

    assert broken == []


def test_every_file_that_the_manual_names_exists():
    """A page may give only the end of a path, such as `play/commands.py`."""
    existing = list(project_paths())
    named = {(page.name, path) for page in PAGES for path in paths_named_in(page)}

    missing = [
        (page, path)
        for page, path in sorted(named)
        if not any(each.endswith(f"/{path.rstrip('/')}") for each in existing)
    ]

    assert ("operations.md", "monitoring/alerts.yaml") in named
    assert missing == []
