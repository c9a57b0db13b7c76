"""The client's files, read once and named by a hash of them all."""

import gzip
import hashlib
import re
from pathlib import Path
from string import Template
from typing import Self

from msgspec import Struct, json

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_TEMPLATES = ("index.html", "on-demand/embed/page.html")
_STYLESHEET = "first-load.css"
_CLASSIC_SCRIPT = "failure.js"
# Only comments that begin a line, and JSDoc tags: finding the others would take a parser.
_COMMENT = re.compile(rb"^ *//.*|(?:^ */\*|/\*\* @)[\s\S]*?\*/", re.MULTILINE)


class Asset(Struct, frozen=True):
    content: bytes
    gzipped: bytes
    media_type: str

    @classmethod
    def of(cls, content: bytes, suffix: str) -> Self:
        return cls(content, gzip.compress(content, mtime=0), _MEDIA_TYPES[suffix])


class Bundle(Struct, frozen=True):
    release: str  # changes whenever a file does, which tells an open page to reload
    page: Asset
    embedded_board: Asset  # the one page that another site may frame
    files: dict[str, Asset]


def read_bundle(folder: Path) -> Bundle:
    files = {
        path.relative_to(folder).as_posix(): Asset.of(_read(path), path.suffix)
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    files[_STYLESHEET] = _joined_styles(files)
    files["refusals.json"] = Asset.of(json.encode(read_refusal_words(folder)), ".json")
    digest = hashlib.sha256()
    for name, asset in files.items():
        digest.update(name.encode() + hashlib.sha256(asset.content).digest())
    release = digest.hexdigest()[:12]
    templates = [Template(files.pop(name).content.decode()) for name in _TEMPLATES]
    page, board = (Asset.of(_page(each, release, files).encode(), ".html") for each in templates)
    return Bundle(release, page, board, files)


def refusal_word_files(folder: Path) -> list[Path]:
    """Each capability and each game has its own, so that adding one edits no list."""
    return sorted([*folder.glob("words/refusals/*.json"), *folder.glob("*/refusals.json")])


def read_refusal_words(folder: Path) -> dict[str, tuple[str, str]]:
    """For each reason, what the page says in English and in French."""
    words: dict[str, tuple[str, str]] = {}
    for path in refusal_word_files(folder):
        words |= json.decode(path.read_bytes(), type=dict[str, tuple[str, str]])
    return words


def _read(path: Path) -> bytes:
    """Leaves out comments, which weigh a fifth of the code. An error's line number stays true."""
    content = path.read_bytes()
    if path.suffix not in {".css", ".js"}:
        return content
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


def _first_load(files: dict[str, Asset]) -> list[str]:
    return [name for name in files if "on-demand" not in name.split("/")]


def _joined_styles(files: dict[str, Asset]) -> Asset:
    names = [name for name in _first_load(files) if name.endswith(".css")]
    names.sort(key=lambda name: not name.startswith("styles/"))  # a game's CSS overrides these
    return Asset.of(b"".join(files[name].content for name in names), ".css")


def _page(template: Template, release: str, files: dict[str, Asset]) -> str:
    """Names the first load's modules, so that the browser need not find them import by import."""
    first_load = _first_load(files)
    links = (
        f'<link rel="modulepreload" href="/static/{release}/{name}">'
        for name in first_load
        if name.endswith(".js") and name != _CLASSIC_SCRIPT
    )
    art = (
        files[name].content.decode()
        for name in first_load
        if name.startswith("art/") or name.endswith("/art.svg")
    )
    return template.substitute(release=release, links="\n".join(links), art="".join(art))
