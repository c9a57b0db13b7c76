"""The outside programs that `.ci/install-tools` installs."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
START_SECONDS = 120


def program(name):
    path = ROOT / ".tools/bin" / name
    if not path.exists():
        pytest.skip(f"Needs {name}: run .ci/install-tools.")
    return path


def attempt(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def output_of(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_ports(count):
    """Linux gives none of them to a bind of port 0 for a minute, so none is taken meanwhile."""
    return [_port_in_time_wait() for _ in range(count)]


def _port_in_time_wait():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()  # The side that closes first keeps its port.
        return listener.getsockname()[1]


@contextmanager
def daemon(*command, is_ready, home, **variables):
    """Runs until the block ends. It sees none of our environment, so no proxy and no cluster."""
    with tempfile.NamedTemporaryFile(dir=home, suffix=".log") as log:
        environment = {"HOME": home, **variables}
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=home, env=environment)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_ready():
                is_starting = process.poll() is None and time.monotonic() < deadline
                assert is_starting, Path(log.name).read_text()
                time.sleep(0.1)
            yield
        finally:
            process.kill()
            process.wait()
