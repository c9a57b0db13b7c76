"""What a URL asks of the socket itself."""

import pwd
import socket
import struct

from infra.postgres.parameters import BadParameter

# As libpq does, we skip an option that this system lacks. macOS has its own name for the first.
TCP_OPTIONS: dict[str, int | None] = {
    "keepalives_idle": getattr(socket, "TCP_KEEPIDLE", getattr(socket, "TCP_KEEPALIVE", None)),
    "keepalives_interval": getattr(socket, "TCP_KEEPINTVL", None),
    "keepalives_count": getattr(socket, "TCP_KEEPCNT", None),
    "tcp_user_timeout": getattr(socket, "TCP_USER_TIMEOUT", None),
}
_CREDENTIALS = struct.Struct("iII")  # process, user, group


def tune(tcp: socket.socket, parameters: dict[str, str]) -> None:
    tcp.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, int(parameters.get("keepalives", 1)))
    for name, option in TCP_OPTIONS.items():
        if option is not None and (value := int(parameters.get(name, 0))):
            try:
                tcp.setsockopt(socket.IPPROTO_TCP, option, value)
            except OSError:
                raise BadParameter(f"{name} is more than this system allows.") from None


def require_peer(unix: socket.socket, user: str) -> None:
    if not hasattr(socket, "SO_PEERCRED"):
        raise BadParameter("requirepeer cannot be honoured, as Python can only ask on Linux.")
    credentials = unix.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    _, actual, _ = _CREDENTIALS.unpack(credentials)
    try:
        expected = pwd.getpwnam(user).pw_uid
    except KeyError:
        raise BadParameter("requirepeer must name a user of this machine.") from None
    if actual != expected:
        raise ConnectionError(f"requirepeer={user} is not met: the server runs as user {actual}")
