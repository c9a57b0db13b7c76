"""Every client has a loopback address of its own, as people at home have."""

from ipaddress import IPv4Address
from itertools import count

_numbers = count(int(IPv4Address("127.1.0.1")))


def new_address() -> str:
    """Linux answers at all of 127.0.0.0/8, so the server sees the address without any header."""
    return str(IPv4Address(next(_numbers)))
