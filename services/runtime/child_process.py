"""Runs slow work in a process of its own, as a thread would compete with the games."""

import asyncio
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[2]  # so that the child imports this very code


async def output_of(module: str, given: bytes, seconds: float) -> bytes:
    """Runs the module with that standard input. Raises `TimeoutError` if it takes too long."""
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", module, stdin=pipe, stdout=pipe, cwd=_ROOT
    )
    try:
        async with asyncio.timeout(seconds):
            output, _ = await child.communicate(given)
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise ChildProcessError(f"{module} ended with status {child.returncode}.")
    return output
