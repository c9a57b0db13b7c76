"""Runs a release's programs, or today's. Keywords are their environment variables."""

import subprocess

from tests.support.servers import environment_with


def output_of(*command, **settings):
    """It must succeed."""
    done = subprocess.run(command, env=environment_with(**settings), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
