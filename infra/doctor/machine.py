"""Checks of the machine and the environment that a server would start in."""

import difflib
import resource
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from infra.doctor.findings import Finding, fail, ok, warn
from infra.open_files import raise_open_files_limit
from infra.settings import Settings

MB = 1024 * 1024
LEAST_FREE_BYTES = 256 * MB
AMPLE_FREE_BYTES = 2048 * MB  # Postgres alone may add a gigabyte of WAL.
FEWEST_OPEN_FILES = 4096


def check_settings(settings: Settings, environment: Mapping[str, str]) -> Iterator[Finding]:
    known = [setting.encode_name for setting in msgspec.structs.fields(Settings)]
    doubts = [
        warn("settings", f"{name} is ignored: did you mean {meant}?")
        for name in sorted(environment.keys() - known)
        if name.startswith("TABLEE_")
        # Only near misses, as Kubernetes adds variables that are named after each service.
        for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.8)
    ]
    if settings.rate_limits == "off":
        doubts.append(warn("settings", "Rate limits are off: unset TABLEE_RATE_LIMITS in public."))
    yield from doubts or [ok("settings", "All are valid.")]


def check_disk(data_dir: Path) -> Finding:
    try:
        existing = next(step for step in (data_dir, *data_dir.parents) if step.exists())
        free = shutil.disk_usage(existing).free
    except OSError as error:
        return fail("disk", f"Cannot use {data_dir} ({error.strerror}): check TABLEE_DATA_DIR.")
    room = f"{free // MB:,} MB are free for {data_dir}"
    if free >= AMPLE_FREE_BYTES:
        return ok("disk", f"{room}.")
    verdict = fail if free < LEAST_FREE_BYTES else warn
    return verdict("disk", f"{room}, and a full disk stops all games: free some space.")


def check_temp_folder() -> Finding:
    try:
        with tempfile.TemporaryFile():
            return ok("temp folder", f"{tempfile.gettempdir()} is writable.")
    except OSError:
        return fail("temp folder", "None is writable: set TMPDIR to one that is.")


def check_open_files() -> Finding:
    most = raise_open_files_limit()  # as a server does
    if most == resource.RLIM_INFINITY:
        return ok("open files", "There is no limit.")
    if most < FEWEST_OPEN_FILES:
        return warn(
            "open files",
            f"A process may open {most:,}, and each client takes one:"
            " raise the hard limit (`ulimit -Hn`, LimitNOFILE under systemd,"
            " or kern.maxfilesperproc on macOS).",
        )
    return ok("open files", f"A process may open {most:,}.")
