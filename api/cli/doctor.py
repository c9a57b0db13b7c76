"""`tablee doctor`: what is wrong with an installation, and what to do about it."""

import asyncio
import os
import sys
from collections.abc import Iterator

import click

from api.cli.installation import installation
from infra.doctor import machine
from infra.doctor.findings import Finding, Verdict, fail, warn
from infra.embedded.download import POSTGRES_MAJOR
from infra.embedded.postgres import major_of_data
from infra.errors import StartupError
from infra.monitoring.logs import configure_logs
from infra.settings import Settings, read_settings

_COLORS = {Verdict.OK: "green", Verdict.WARN: "yellow", Verdict.FAIL: "red"}


@click.command()
def doctor() -> None:
    """Check the settings, the machine, Postgres and Redis. Changes nothing."""
    verdicts = set()
    for verdict, subject, text in _findings():
        label = click.style(f"{verdict:<4}", fg=_COLORS[verdict])
        click.echo(f"{label}  {subject:<12} {' '.join(text.split())}")
        verdicts.add(verdict)
    sys.exit(1 if Verdict.FAIL in verdicts else 0)


def _findings() -> Iterator[Finding]:
    try:
        settings = read_settings()
    except StartupError as error:
        yield fail("settings", str(error))
        return
    configure_logs(settings)
    yield from machine.check_settings(settings, os.environ)
    yield machine.check_open_files()
    yield machine.check_temp_folder()
    try:
        yield from _of_the_servers(settings)
    except StartupError as error:
        yield fail("embedded", str(error))


def _of_the_servers(settings: Settings) -> Iterator[Finding]:
    from infra.doctor.checks import examine_analytics_database, examine_postgres
    from infra.doctor.redis import check_redis

    if settings.redis_url:
        yield asyncio.run(check_redis(settings.redis_url))
    if settings.analytics_database_url:
        yield asyncio.run(examine_analytics_database(settings.analytics_database_url))
    if not settings.database_url:
        yield machine.check_disk(settings.data_dir)
        major = major_of_data(settings)
        if major is None:
            yield warn("postgres", f"{settings.data_dir} holds no data yet: run `tablee serve`.")
            return
        if major < POSTGRES_MAJOR:
            yield warn(
                "embedded",
                f"The data is Postgres {major}'s. To move to {POSTGRES_MAJOR}, run `tablee backup`,"
                " then `tablee restore` with a new TABLEE_DATA_DIR.",
            )
    has_embedded_redis = not settings.redis_url and (settings.data_dir / "redis").exists()
    with installation(needs_redis=has_embedded_redis) as running:
        if has_embedded_redis:
            yield asyncio.run(check_redis(running.redis_url))
        yield from asyncio.run(examine_postgres(running.database_url))
    if settings.database_url and not settings.redis_url:
        yield warn("redis", "It is embedded: set REDIS_URL if other machines serve this database.")
