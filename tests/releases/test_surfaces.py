"""Whatever a program written against a release may rely on, today's code still offers."""

import asyncio
import shutil
import sys

import pytest

from releases import RELEASES
from tests.releases.comparing import losses
from tests.releases.surfaces import Questions, Version, surfaces_of
from tests.support.servers import TABLEE, create_database

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

SURFACES = ("commands", "settings", "imports", "export", "views", "readiness", "metrics", "routes")

# Edits to release 1, whose source never changes, and what the comparison must say of each.
BREAKAGES = [
    ("api/cli/__init__.py", "tablee.add_command(doctor)", "", "/commands/doctor is gone"),
    ("api/cli/backup.py", '"--check",', '"--test", "check",', "restore/parameters/--check is gone"),
    ("api/cli/serve.py", "default=8000", "default=8080", "--port/default was 8000, and is 8080"),
    ("api/cli/serve.py", "IntRange(1, 64)", "IntRange(1, 8)", "--workers/accepts has lost '64'"),
    ("api/cli/export.py", '"ndjson", "csv"]', '"ndjson"]', "--format/accepts has lost 'csv'"),
    ("api/cli/verify.py", "required=False", "required=True", "required has gained 'argument 1'"),
    ("infra/settings.py", "TABLEE_MAX_DEPTH", "TABLEE_DEPTH", "/settings/TABLEE_MAX_DEPTH is gone"),
    ("infra/settings.py", "ge=0, le=100", "ge=0, le=10", "TABLEE_BOT_PACE/accepts has lost '100'"),
    ("infra/settings.py", "rediss?|unix", "redis|unix", "REDIS_URL/accepts has lost 'rediss:"),
    ("services/simulation.py", "games: int, *, store_in", "games: int, *, to", "/store_in is gone"),
    ("services/simulation.py", "cores: int | None = None", "cores: int", "has gained 'cores'"),
    ("services/analytics/export.py", '"manifest.json"', '"index.json"', "/manifest.json is gone"),
    ("services/analytics/table_files.py", "pa.int32()", "pa.int64()", "types/die was 'int32'"),
    ("infra/migrations/0010_analytics.sql", "AS opening", "AS first", "rolls/opening is gone"),
    ("infra/migrations/0010_analytics.sql", "::integer AS die", "::text AS die", "die/type was"),
    ("services/health.py", "    stopping: bool", "    draining: bool", "/stopping is gone"),
    ("services/health.py", "not self.stopping", "not self.draining", "/stopping is gone"),
    ("infra/metrics.py", "tablee_subscribers", "tablee_watchers", "/tablee_subscribers is gone"),
    ("infra/metrics.py", '"outcome"', '"result"', "tablee_commands/series has lost"),
    ("infra/metrics.py", '= _histogram("tablee_event', '= _histogram("loop', "lag_seconds is gone"),
    ("api/app.py", '"/healthz"', '"/livez"', "GET /healthz/*/* was (200"),
    ("api/web/__init__.py", '["GET", "HEAD"]', '["GET"]', "HEAD /teacher/*/* was (200"),
]


@pytest.fixture(scope="module")
def new_urls(embedded):
    def for_an_empty_database():
        database_url = asyncio.run(create_database(embedded.database_url))
        return {"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}

    return for_an_empty_database


@pytest.fixture(scope="module")
def read(release, new_urls):
    questions = Questions.about(release, new_urls())
    return lambda version: asyncio.run(surfaces_of(version, questions, new_urls()))


@pytest.fixture(scope="module")
def released(release, read):
    return read(Version(release.tablee, release.python))


@pytest.fixture(scope="module")
def today(read):
    return read(Version(TABLEE, sys.executable))


@pytest.mark.parametrize("surface", SURFACES)
def test_nothing_that_a_release_offers_is_lost(released, today, surface):
    assert released[surface]
    assert losses(released[surface], today[surface]) == []


def test_every_route_is_given_a_request_that_it_serves(released):
    statuses = {route: answers["*/*"][0] for route, answers in released["routes"].items()}

    assert [route for route, status in statuses.items() if status >= 300] == []


@pytest.mark.parametrize("release", RELEASES[:1], ids=str, indirect=True)
def test_each_comparison_finds_what_is_broken_on_purpose(release, released, read, tmp_path):
    ignored = shutil.ignore_patterns(".venv", "tests", "__pycache__")
    source = shutil.copytree(release.source, tmp_path / "source", ignore=ignored)
    for path, before, after, _ in BREAKAGES:
        text = (source / path).read_text()
        assert before in text, (path, before)
        (source / path).write_text(text.replace(before, after))
    programs = release.source / ".venv/bin"
    broken = Version(programs / "tablee", programs / "python", {"PYTHONPATH": source})

    found = losses(released, read(broken))

    assert [loss for *_, loss in BREAKAGES if not any(loss in line for line in found)] == []
    assert {line.split("/")[1] for line in found} == set(SURFACES)
