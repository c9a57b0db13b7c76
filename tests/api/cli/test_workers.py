"""How `--workers` shares one port."""

import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.api.cli.test_command_line import complaint, workers_of
from tests.support.servers import Server

CONNECTIONS = 200


def connections_of(worker, port):
    held = worker.net_connections("tcp")
    return sum(each.status == psutil.CONN_ESTABLISHED and each.laddr.port == port for each in held)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux spreads connections.")
@pytest.mark.lengthy
def test_a_slow_worker_gets_its_share_of_connections_and_the_port_stays_taken(shared_urls):
    with Server("--workers", "2", **shared_urls) as server, ExitStack() as opened:
        slow, quick = workers_of(server)
        slow.suspend()
        try:
            clients = [
                opened.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                for _ in range(CONNECTIONS)
            ]
        finally:
            slow.resume()
        for client in clients:
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert client.recv(12) == b"HTTP/1.1 200"

        shares = [connections_of(worker, server.port) for worker in (slow, quick)]
        assert sum(shares) == CONNECTIONS
        assert min(shares) > CONNECTIONS / 4  # seven standard deviations below a fair half
        second = complaint("serve", "--port", server.port, "--workers", 2, **shared_urls)
        assert "address already in use" in second
