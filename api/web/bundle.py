"""The client's files, read once and named by a hash of them all."""

import gzip
import hashlib
from pathlib import Path
from string import Template
from typing import Self

from msgspec import Struct, json

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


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
    files: dict[str, Asset]


def read_bundle(folder: Path) -> Bundle:
    files = {
        path.relative_to(folder).as_posix(): Asset.of(path.read_bytes(), path.suffix)
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    files["refusals.json"] = Asset.of(json.encode(read_refusal_words(folder)), ".json")
    digest = hashlib.sha256()
    for name, asset in files.items():
        digest.update(name.encode() + hashlib.sha256(asset.content).digest())
    release = digest.hexdigest()[:12]
    template = Template(files.pop("index.html").content.decode())
    return Bundle(release, Asset.of(_page(template, release, files).encode(), ".html"), files)


def refusal_word_files(folder: Path) -> list[Path]:
    """Each capability and each game has its own, so that adding one edits no list."""
    return sorted([*folder.glob("words/refusals/*.json"), *folder.glob("*/refusals.json")])


def read_refusal_words(folder: Path) -> dict[str, tuple[str, str]]:
    """For each reason, what the page says in English and in French."""
    words: dict[str, tuple[str, str]] = {}
    for path in refusal_word_files(folder):
        words |= json.decode(path.read_bytes(), type=dict[str, tuple[str, str]])
    return words


def _page(template: Template, release: str, files: dict[str, Asset]) -> str:
    """Names the first load's modules, so that the browser need not find them import by import."""
    first_load = [name for name in files if "on-demand" not in name.split("/")]
    first_load.sort(key=lambda name: not name.startswith("styles/"))  # a game's CSS overrides these
    relations = {".css": "stylesheet", ".js": "modulepreload"}
    links = (
        f'<link rel="{relation}" href="/static/{release}/{name}">'
        for name in first_load
        if (relation := relations.get(Path(name).suffix))
    )
    art = (
        files[name].content.decode()
        for name in first_load
        if name.startswith("art/") or name.endswith("/art.svg")
    )
    return template.substitute(release=release, links="\n".join(links), art="".join(art))
