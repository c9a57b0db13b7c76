"""The limit on open files, of which each client takes one."""

import resource
from bisect import bisect_left
from collections.abc import Callable

MOST_TRIED = 2**20


def raise_open_files_limit() -> int:
    """Raises this process's limit as far as the system lets it, and returns it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)

    def try_to_set(limit: int) -> bool:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
        except (ValueError, OSError):
            return False
        return True

    return highest_accepted(soft, hard, try_to_set)


def highest_accepted(soft: int, hard: int, try_to_set: Callable[[int], bool]) -> int:
    """macOS calls its hard limit infinite, and refuses more than a maximum that varies."""
    if try_to_set(hard):
        return hard
    higher = range(soft + 1, MOST_TRIED + 1)
    # Each limit that a bisection gets accepted is above the last, so the highest stays set.
    return soft + bisect_left(higher, True, key=lambda limit: not try_to_set(limit))
