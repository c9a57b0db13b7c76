"""The head of an HTTP request: its limits, and what the connection needs to know of it."""

from typing import NamedTuple

from api.graphql.errors import Rejected

MAX_HEAD_BYTES = 128 * 1024
MAX_HEADERS = 200
MAX_URL_BYTES = 2048  # Litestar keeps the last thousand paths and query strings that it has parsed
BYTES_PER_HEADER = 128  # of memory, beyond its text
UPLOADS = b"/games/uploads/"

Headers = list[tuple[bytes, bytes]]


class Head(NamedTuple):
    held_bytes: int
    content_length: int
    forwarded_for: str
    is_upload: bool  # of a file, which may be larger than a GraphQL request


def read_head(url: bytes, headers: Headers, graphql_path: bytes) -> Head:
    """Raises Rejected if it is past a limit. Only a GraphQL request may have a long URL."""
    size, content_length, forwarded_for = len(url), 0, []
    for name, value in headers:
        size += len(name) + len(value)
        if name == b"content-length":
            content_length = int(value)
        elif name == b"x-forwarded-for":
            forwarded_for.append(value.decode("latin-1"))
    if size > MAX_HEAD_BYTES or len(headers) > MAX_HEADERS:
        raise head_too_large()
    if len(url) > MAX_URL_BYTES and not url.startswith((graphql_path + b"?", graphql_path + b"/?")):
        raise Rejected.because("BAD_REQUEST", f"Send a URL of at most {MAX_URL_BYTES:,} bytes.")
    held_bytes = size + BYTES_PER_HEADER * len(headers)
    return Head(held_bytes, content_length, ", ".join(forwarded_for), url.startswith(UPLOADS))


def head_too_large() -> Rejected:
    message = f"Send at most {MAX_HEADERS} headers, of {MAX_HEAD_BYTES:,} bytes in all."
    return Rejected.because("BAD_REQUEST", message)


def without_upgrade(method: bytes, url: bytes, version: str, headers: Headers) -> bytes:
    lines = [b"%b: %b" % header for header in headers if header[0] != b"upgrade"]
    return b"\r\n".join([b"%b %b HTTP/%b" % (method, url, version.encode()), *lines, b"", b""])
