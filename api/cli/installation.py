"""What every command that needs the servers begins with."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from infra.embedded import servers
from infra.monitoring.logs import configure_logs
from infra.settings import Settings, read_settings


@contextmanager
def installation(stopped_status: int = 1, *, needs_redis: bool = True) -> Iterator[Settings]:
    """The settings, with servers behind both URLs. A stop signal unwinds, and so stops ours."""
    settings = read_settings()
    configure_logs(settings)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # nohup
            signal.signal(number, lambda *_: sys.exit(stopped_status))
    with servers(settings, needs_redis=needs_redis) as running:
        yield running
