"""Fetches GraphiQL's files from npm's registry, pinned by hash. A build runs this file alone."""

import base64
import gzip
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("fetched")
REGISTRY = "https://registry.npmjs.org"
PATIENCE_SECONDS = 30

_RECEIPT = "receipt"


class FetchFailed(Exception):
    pass


class Package(NamedTuple):
    name: str
    version: str
    sha512: str  # of its archive, as `npm view NAME@VERSION dist.integrity` prints it
    files: dict[str, str]  # the name that each is served by, and its path in the package


PACKAGES = (
    Package(
        "react",
        "18.2.0",
        "/3IjMdb2L9QbBdWiW5e3P2/npwMBaU9mHCSCUzNln0ZCYbcfTsGbTJrU/kGemdH2IWmB2ioZ+zkxtmq6g09fGQ==",
        {"react.js": "umd/react.production.min.js", "react-license.txt": "LICENSE"},
    ),
    Package(
        "react-dom",
        "18.2.0",
        "6IMTriUmvsjHUjNtEDudZfuDQUoWXVxKHhlEGSk81n4YFS+r/Kl99wXiwlVXtPBtJenozv2P+hxDsw9eA7Xo6g==",
        {"react-dom.js": "umd/react-dom.production.min.js"},
    ),
    Package(
        "graphiql",
        "3.8.3",
        "cuPDYtXVKV86Pu5PHBX642Odi/uVEE2y1Jxq5rGO/Qy1G2lRp7ZZ7a/T30RzxhuLSWo9zUbzq0P3U49//H0Ugw==",
        {
            "graphiql.js": "graphiql.min.js",
            "graphiql.css": "graphiql.min.css",
            "graphiql-license.txt": "LICENSE",
        },
    ),
    Package(
        "@graphiql/plugin-explorer",
        "1.0.2",
        "9j+kg2UjtLZD5EBmGjeWHkoVVxtbShYg2DzbUVebibnZYZM/iMBEF4vaccXJIAm5KaomIPLx0aoNs4LbODyc3Q==",
        {"explorer.js": "dist/index.umd.js", "explorer.css": "dist/style.css"},
    ),
)


def is_fetched(folder: Path = FOLDER, packages: Sequence[Package] = PACKAGES) -> bool:
    receipt = folder / _RECEIPT
    return receipt.exists() and receipt.read_text() == repr(packages)


def fetch(
    folder: Path = FOLDER, packages: Sequence[Package] = PACKAGES, registry: str = REGISTRY
) -> None:
    """Stores each file compressed, as it is sent."""
    if is_fetched(folder, packages):
        return
    try:
        folder.mkdir(exist_ok=True)
        for package in packages:
            _unpack(package, _archive(package, registry), folder)
        (folder / _RECEIPT).write_text(repr(packages))
    except (OSError, HTTPException, subprocess.SubprocessError) as error:
        raise FetchFailed(f"Cannot fetch GraphiQL: {str(error).removesuffix('.')}.") from error


def _archive(package: Package, registry: str) -> bytes:
    """Through npm where there is one, since it knows the machine's mirror and proxy."""
    name, version = package.name, package.version
    if npm := shutil.which("npm"):
        with tempfile.TemporaryDirectory() as scratch:
            command = [npm, "pack", "--prefer-offline", "--fetch-retries=0", f"{name}@{version}"]
            subprocess.run(
                command, cwd=scratch, check=True, capture_output=True, timeout=2 * PATIENCE_SECONDS
            )
            return next(Path(scratch).glob("*.tgz")).read_bytes()
    address = f"{registry}/{name}/-/{name.rpartition('/')[2]}-{version}.tgz"
    with urllib.request.urlopen(address, timeout=PATIENCE_SECONDS) as response:
        return bytes(response.read())


def _unpack(package: Package, archive: bytes, folder: Path) -> None:
    if base64.b64encode(hashlib.sha512(archive).digest()).decode() != package.sha512:
        raise FetchFailed(f"Cannot fetch GraphiQL: {package.name} does not have its pinned hash.")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for name, path in package.files.items():
            file = files.extractfile(f"package/{path}")
            assert file is not None
            (folder / f"{name}.gz").write_bytes(gzip.compress(file.read(), mtime=0))
