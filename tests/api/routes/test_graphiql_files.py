"""Fetching GraphiQL without npm, from a stand-in for its registry."""

import base64
import gzip
import hashlib
import io
import tarfile
from types import SimpleNamespace

import pytest

from api.routes import graphiql
from api.routes.graphiql.fetching import FetchFailed, Package, fetch, is_fetched


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Its address, and the one package that it has."""
    monkeypatch.setenv("PATH", "")
    path = tmp_path / "@scope/ide/-/ide-1.0.0.tgz"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:gz") as archive:
        member = tarfile.TarInfo("package/dist/ide.js")
        member.size = 5
        archive.addfile(member, io.BytesIO(b"run()"))
    digest = base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode()
    return tmp_path.as_uri(), Package("@scope/ide", "1.0.0", digest, {"ide.js": "dist/ide.js"})


def test_it_is_fetched_once_and_again_for_another_version(registry, tmp_path):
    (address, package), folder = registry, tmp_path / "fetched"

    fetch(folder, [package], address)
    fetch(folder, [package], f"{address}/gone")

    assert gzip.decompress((folder / "ide.js.gz").read_bytes()) == b"run()"
    assert not is_fetched(folder, [package._replace(version="2.0.0")])


@pytest.mark.parametrize(
    ("change", "cause"), [({"sha512": "other"}, "pinned hash"), ({"version": "9"}, "No such file")]
)
def test_a_changed_or_missing_archive_installs_nothing(registry, tmp_path, change, cause):
    (address, package), folder = registry, tmp_path / "fetched"

    with pytest.raises(FetchFailed, match=cause):
        fetch(folder, [package._replace(**change)], address)

    assert list(folder.iterdir()) == []


def test_without_its_files_the_page_says_how_to_get_them(monkeypatch):
    monkeypatch.setattr(graphiql.fetching, "is_fetched", lambda: False)

    page = graphiql.graphiql_page(SimpleNamespace(headers={}))

    assert b"tablee fetch-graphiql" in page.content
