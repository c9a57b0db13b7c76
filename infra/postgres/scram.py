"""The client's side of SCRAM-SHA-256-PLUS (RFC 5802 and 7677), which the driver lacks.

The proof of the password covers the certificate that we were shown (RFC 5929). So it is of no use
to somebody in the middle, who shows another, and who cannot sign the server's reply either.
"""

import hashlib
import hmac
import re
import secrets
import stringprep
import unicodedata
from base64 import b64decode, b64encode

MECHANISM = b"SCRAM-SHA-256-PLUS"
MAX_ITERATIONS = 1_000_000  # The count comes from a server that has proved nothing yet.

_HEADER = b"p=tls-server-end-point,,"
_CHALLENGE = re.compile(rb"r=([^,]+),s=([^,]+),i=([1-9]\d{0,9})")
# The encoded ids of signatures, and the hash that goes with each. Older hashes give way to SHA-256.
_RSA, _ECDSA, _SHA2 = "06092a864886f70d0101", "06082a8648ce3d0403", "06096086480165030402"
_HASHES = {
    "sha224": (f"{_RSA}0e", f"{_ECDSA}01", f"{_SHA2}04"),
    "sha256": (f"{_RSA}0b", f"{_ECDSA}02", f"{_SHA2}01", f"{_RSA}04", f"{_RSA}05"),
    "sha384": (f"{_RSA}0c", f"{_ECDSA}03", f"{_SHA2}02"),
    "sha512": (f"{_RSA}0d", f"{_ECDSA}04", f"{_SHA2}03"),
}
_PROHIBITED = (
    *(stringprep.in_table_a1, stringprep.in_table_c21_c22, stringprep.in_table_c3),
    *(stringprep.in_table_c4, stringprep.in_table_c5, stringprep.in_table_c6),
    *(stringprep.in_table_c7, stringprep.in_table_c8, stringprep.in_table_c9),
)


class ScramError(ValueError):
    """Why the exchange cannot go on."""


class BoundScram:
    def __init__(self, password: str, certificate: bytes) -> None:
        self._password = _prepared(password).encode()
        self._binding = b64encode(_HEADER + _hash_of(certificate))
        self._nonce = b64encode(secrets.token_bytes(18))
        self._greeting = b"n=,r=" + self._nonce  # Postgres has the user's name already.
        self._expected: bytes | None = None

    def first_message(self) -> bytes:
        return _HEADER + self._greeting

    def final_message(self, challenge: bytes) -> bytes:
        parts = _CHALLENGE.fullmatch(challenge)
        if not parts or not parts[1].startswith(self._nonce):
            raise ScramError("the server's challenge is malformed")
        nonce, salt, iterations = parts[1], b64decode(parts[2]), int(parts[3])
        if iterations > MAX_ITERATIONS:
            raise ScramError(f"the server asks for more than {MAX_ITERATIONS:,} iterations")
        salted = hashlib.pbkdf2_hmac("sha256", self._password, salt, iterations)
        reply = b"c=" + self._binding + b",r=" + nonce
        transcript = b",".join([self._greeting, challenge, reply])
        key = _sign(salted, b"Client Key")
        signature = _sign(hashlib.sha256(key).digest(), transcript)
        self._expected = b"v=" + b64encode(_sign(_sign(salted, b"Server Key"), transcript))
        proof = bytes(left ^ right for left, right in zip(key, signature, strict=True))
        return reply + b",p=" + b64encode(proof)

    def verify(self, outcome: bytes) -> None:
        if self._expected is None or not hmac.compare_digest(outcome, self._expected):
            raise ScramError("the server did not prove that it knows the password")


def _sign(key: bytes, message: bytes) -> bytes:
    return hmac.digest(key, message, "sha256")


def _hash_of(certificate: bytes) -> bytes:
    """By the hash of its own signature, whose algorithm is the second of its three parts."""
    parts, _ = _split_der(certificate)
    _, after_the_first = _split_der(parts)
    algorithm, _ = _split_der(after_the_first)
    for name, ids in _HASHES.items():
        if any(bytes.fromhex(each) in algorithm for each in ids):
            return hashlib.new(name, certificate).digest()
    raise ScramError("the server's certificate has a kind of signature that cannot be bound to")


def _split_der(data: bytes) -> tuple[bytes, bytes]:
    """The content of the first element, and what follows it."""
    start, length = 2, data[1]
    if length & 0x80:
        start += length & 0x7F
        length = int.from_bytes(data[2:start])
    return data[start : start + length], data[start + length :]


def _prepared(password: str) -> str:
    """SASLprep (RFC 4013). Postgres takes a password that it rejects as it is."""
    mapped = "".join(
        " " if stringprep.in_table_c12(each) else each
        for each in password
        if stringprep.in_table_c12(each) or not stringprep.in_table_b1(each)
    )
    if not mapped or any(is_in(each) for each in mapped for is_in in _PROHIBITED):
        return password
    if any(map(stringprep.in_table_d1, mapped)):  # right to left
        ends_so = stringprep.in_table_d1(mapped[0]) and stringprep.in_table_d1(mapped[-1])
        if not ends_so or any(map(stringprep.in_table_d2, mapped)):
            return password
    return unicodedata.normalize("NFKC", mapped)
