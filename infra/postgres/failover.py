"""Chooses among the hosts of a URL: the primary, unless the URL asks for another."""

import asyncio
import random
from contextlib import suppress
from typing import Any

import asyncpg

from infra.postgres.connecting import RawConnection, connect_to
from infra.postgres.url import DatabaseUrl, Host

_PRIMARY = ("primary", "read-write")
_TRY_THE_NEXT = (OSError, asyncpg.TargetServerAttributeNotMatched, asyncpg.CannotConnectNowError)


async def open_connection(url: DatabaseUrl, **options: Any) -> RawConnection:
    """The options are those of `asyncpg.connect`. Its `timeout` is for each host."""
    wanted = url.parameters.get("target_session_attrs")
    if len(url.hosts) == 1:
        return await connect_to(url.hosts[0], url, target_session_attrs=wanted, **options)
    wanted = wanted or "primary"
    if wanted in _PRIMARY:
        return await _first_to_answer(url, target_session_attrs=wanted, **options)

    hosts = list(url.hosts)
    if url.parameters.get("load_balance_hosts") == "random":
        random.shuffle(hosts)
    kinds = ["standby", "any"] if wanted == "prefer-standby" else [wanted]
    return await _first_in_turn([(kind, host) for kind in kinds for host in hosts], url, options)


async def _first_to_answer(url: DatabaseUrl, **options: Any) -> RawConnection:
    """All are tried at once. In turn, a request would never get past one that has fallen silent."""
    tries = [asyncio.create_task(connect_to(host, url, **options)) for host in url.hosts]
    chosen = None
    try:
        pending = set(tries)
        while pending and chosen is None:
            done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            chosen = next((each for each in done if not each.exception()), None)
        return (chosen or min(tries, key=_reached_a_standby)).result()
    finally:
        for each in tries:
            if each is not chosen:
                each.cancel()
                each.add_done_callback(_discard)


async def _first_in_turn(
    tries: list[tuple[str, Host]], url: DatabaseUrl, options: dict[str, Any]
) -> RawConnection:
    *others, (last_kind, last_host) = tries
    for kind, host in others:
        with suppress(*_TRY_THE_NEXT):
            return await connect_to(host, url, target_session_attrs=kind, **options)
    return await connect_to(last_host, url, target_session_attrs=last_kind, **options)


def _reached_a_standby(attempt: asyncio.Task[RawConnection]) -> bool:
    """Any other failure says more about why there is no primary."""
    return isinstance(attempt.exception(), asyncpg.TargetServerAttributeNotMatched)


def _discard(attempt: asyncio.Task[RawConnection]) -> None:
    if not attempt.cancelled() and not attempt.exception():
        attempt.result().terminate()
