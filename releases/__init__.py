"""Tablée's past releases, taken from the repository's history to be run beside today's code."""

from releases.history import Release, ReleaseError
from releases.installing import Installation, install

__all__ = ["RELEASES", "Installation", "Release", "ReleaseError", "install"]

# Oldest first. tests/releases/ holds today's code to every one of them.
RELEASES = [
    Release("1", "555775a52bbeb6c269882f2b4c2785ef01323735"),
]
