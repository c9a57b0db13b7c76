"""The socket on which Tablée listens."""

import ipaddress
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psutil

from infra.errors import StartupError

BACKLOG = 2048
EVERY_INTERFACE = "0.0.0.0"

# Home routers give out the first. Containers and tunnels mostly take 172.16/12.
_LIKELIEST = (ipaddress.IPv4Network("192.168.0.0/16"), ipaddress.IPv4Network("10.0.0.0/8"))


def bind(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise StartupError(f"Cannot listen on {host!r}: no such host. Check --host.") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise StartupError(f"Cannot listen on {host} port {port}: {cause}.") from None


@contextmanager
def one_each(listener: socket.socket, count: int) -> Iterator[list[socket.socket]]:
    """A socket on that port for each worker, so that Linux spreads connections evenly.

    On a shared socket, whichever worker wakes first takes a connection, and keeps it for hours.
    """
    if sys.platform != "linux":  # elsewhere, one of the sockets would get them all
        yield [listener] * count
        return
    # Set only after `bind`, which must fail if another server has the port.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    address, family = listener.getsockname(), listener.family
    with ExitStack() as opened:
        others = [
            opened.enter_context(
                socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
            )
            for _ in range(count - 1)
        ]
        yield [listener, *others]


def address_of(listener: socket.socket) -> str:
    """The URL to open on this machine."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if listener.family == socket.AF_INET6 else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def network_addresses(listener: socket.socket) -> list[str]:
    """The URLs that another device might open, the likeliest first. It sends no packet."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    hosts = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    return [f"http://{host}:{listener.getsockname()[1]}/" for host in likeliest_first(hosts)]


def likeliest_first(hosts: list[str]) -> list[str]:
    addresses = [each for each in map(ipaddress.IPv4Address, hosts) if not each.is_loopback]
    addresses.sort(key=lambda each: [each.is_link_local, *(each not in net for net in _LIKELIEST)])
    return list(map(str, addresses))
