"""Reads all that a program may rely on, other than the GraphQL schema, from any version of Tablée.

What cannot be seen from outside is read by a script in probes/, which that version's own Python
runs. A probe starts from the `tablee` entry point, and so knows no module's path.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.releases.comparing import Required
from tests.releases.playing import LABYRINTH, Table
from tests.releases.programs import output_of
from tests.releases.reading import export
from tests.support.clients import Client, http_client
from tests.support.metrics import until_metric
from tests.support.servers import Server, enterable_folder
from tests.support.tables import fetch

PROBES = Path(__file__).with_name("probes")

# Tried on every option and setting, besides its own choices and bounds.
TEXTS = """
    0 1 -1 0.5 0.001 30 100000 on OFF CSV labyrinth mayage easy,hard EASY,medium,hard,easy ratings
    2027-03-31 0b9f6c1e-3a52-4c7d-9e10-5d2f8a7b4c61 ~/tablee * none 10.0.0.0/8,::1
    https://school.example,http://localhost:8080
    postgres://localhost postgresql://ann:p%40ss@[::1]:5432/tablee?sslmode=require
    postgresql://a:5432,b:5433/tablee postgresql:///tablee?host=/run/postgresql
    redis://:p%40ss@localhost:6379/1 rediss://ann:pass@cache.example unix:///run/redis.sock
""".split()  # noqa: SIM905
MEDIA_TYPES = ("*/*", "text/html", "application/graphql-response+json", "text/event-stream")

_COLUMNS_OF_VIEWS = """
    SELECT attrelid::regclass::text, attname, attnum, format_type(atttypid, atttypmod),
        has_table_privilege('tablee_analyst', attrelid, 'SELECT')
    FROM pg_attribute JOIN pg_class ON oid = attrelid
    WHERE attnum > 0 AND relkind = 'v'
        AND (relnamespace = to_regnamespace('analytics') OR oid = to_regclass('events'))
"""


@dataclass
class Version:
    tablee: Path
    python: Path
    environment: dict = field(default_factory=dict)

    def probe(self, name, *arguments, **settings):
        script = PROBES / f"{name}.py"
        printed = output_of(self.python, script, *arguments, **self.environment, **settings)
        return json.loads(printed, object_hook=_with_sets)


def _with_sets(described):
    kinds = {"accepts": set, "required": Required}
    return described | {key: kinds[key](described[key]) for key in kinds.keys() & described}


@dataclass
class Questions:
    """What a release offers. Every version is asked the same."""

    texts: list[str]
    routes: list[tuple[str, str]]
    imports: list[str]

    @classmethod
    def about(cls, release, urls):
        version = Version(release.tablee, release.python)
        own_values = _accepted({name: version.probe(name) for name in ("commands", "settings")})
        routes = version.probe("routes", **urls)
        return cls(sorted({*TEXTS, *own_values}), routes, _documented_imports(release.source))


def _accepted(described):
    yield from described.get("accepts", ())
    for inner in described.values():
        if isinstance(inner, dict):
            yield from _accepted(inner)


def _documented_imports(source):
    """docs/architecture.md names modules to explain them, and says that they may change."""
    pages = {source / "README.md", *source.glob("docs/**/*.md")} - {source / "docs/architecture.md"}
    text = "\n".join(page.read_text() for page in pages)
    packages = "|".join(marker.parent.name for marker in source.glob("*/__init__.py"))
    dotted = rf"(?:{packages})(?:\.\w+)"
    found = re.findall(rf"`({dotted}{{2,}})[`(]", text)
    for module, names in re.findall(rf"from ({dotted}*) import ([\w, ]+)", text):
        found += [f"{module}.{name.split()[0]}" for name in names.split(",")]
    return sorted(set(found))


async def surfaces_of(version, questions, urls):
    settings = version.environment | urls
    with Server(command=[version.tablee], **settings) as server, enterable_folder() as folder:
        async with http_client() as http:
            return {
                "commands": version.probe("commands", *questions.texts),
                "settings": version.probe("settings", *questions.texts),
                "imports": version.probe("signatures", *questions.imports),
                "export": export(version.tablee, folder / "export", **settings),
                "views": await _views(server),
                "readiness": await _readiness(http, server),
                "metrics": await _metrics(http, server),
                "routes": await _routes(http, server, questions.routes),
            }


async def _views(server):
    views = {}
    for view, column, place, sql_type, is_for_analysts in await fetch(server, _COLUMNS_OF_VIEWS):
        described = {"place": place, "type": sql_type, "is_for_analysts": is_for_analysts}
        views.setdefault(view, {})[column] = described
    return views


async def _readiness(http, server):
    await until_metric(http, server, "tablee_redis_up", 1)
    return (await http.get(f"{server.address}readyz")).json()


async def _metrics(http, server):
    await until_metric(http, server, "tablee_postgres_up", 1)  # every gauge has been sampled
    exposition = (await http.get(f"{server.address}metrics")).text
    return {
        family.name: {
            "type": family.type,
            "series": {(sample.name, *sorted(sample.labels.items())) for sample in family.samples},
        }
        for family in text_string_to_metric_families(exposition)
    }


async def _routes(http, server, routes):
    """The status and the type of the answer to a good request."""
    host = await Client(http, server).sign_in()
    table = await Table.opened(host, rules=LABYRINTH)
    await table.do(host, "leaveGame")
    page = (await http.get(server.address)).text
    release, name = re.search(r'"/static/([^/"]+)/([^"]+)"', page).groups()
    parts = {"game": table.id, "game_id": table.id, "kind": "mayage", "code": "ABC123"}
    parts |= {"release": release, "name": name}
    request = {"query": "{ __typename }", "link": f"{server.address}join/ABC123"}

    async def answer(method, path, accept):
        response = await http.request(
            method,
            server.address + path.format_map(parts).removeprefix("/"),
            headers={"Accept": accept},
            **{"json" if method == "POST" else "params": request},
        )
        return response.status_code, response.headers.get("content-type", "").partition(";")[0]

    return {
        f"{method} {path}": {accept: await answer(method, path, accept) for accept in MEDIA_TYPES}
        for method, path in routes
    }
