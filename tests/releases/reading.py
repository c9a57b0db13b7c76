"""All that a server tells each player, and all that it exports."""

import base64
import csv
import json
from functools import cache
from operator import itemgetter

from graphql import get_named_type, is_abstract_type, is_leaf_type, is_required_argument
from pyarrow import parquet

from tests.releases.programs import output_of
from tests.support.clients import Client

POOLS = ("LABYRINTH", "LABYRINTH_EXPERT", "MAYAGE")
EVERY_GAME = "includeBots: true, includeClockMoves: true"
PAGE = 100  # events
# Lists of a Mayage board and of `myData`, with what to sort each by.
UNORDERED = {
    "spaces": itemgetter("key"),
    # A pack that was replaced is there twice, under one key.
    "packs": lambda pack: (pack["key"], [each["card"]["key"] for each in pack["cards"]]),
    "tokens_expire_at": str,
}
REWORDED = {("fr", "body-05"), ("fr", "logic-32"), ("en", "logic-34")}  # since release 1


@cache
def every_field(schema, named, without):
    """A selection of all that a release's schema has below a type."""
    if is_leaf_type(named):
        return ""
    if is_abstract_type(named):
        parts = {f"... on {each.name}": each for each in schema.get_possible_types(named)}
    else:
        parts = {
            name: get_named_type(field.type)
            for name, field in named.fields.items()
            if name not in without and not any(map(is_required_argument, field.args.values()))
        }
    below = (f"{part} {every_field(schema, inner, without)}" for part, inner in parts.items())
    return f"{{ __typename {' '.join(below)} }}"


class Reader:
    """Asks what a client of one release can ask, since it takes its selections from that schema."""

    def __init__(self, schema, http, server, person):
        self._schema, self._http = schema, http
        self._client = (
            Client(http, server, person.token, person.id) if person else Client(http, server)
        )

    async def read_all(self, community):
        told = {call: await self._ask(call) for call in self._general_calls(community)}
        for name, table in community.tables.items():
            told[name] = await self._read_table(table)
        return told

    def _general_calls(self, community):
        yield from ("me", "myAccount", "myBots", "myData", "myTicket", "packs", "playerRecord")
        yield f'pack(key: "{community.pack}")'
        yield from ("statistics", f"statistics(filter: {{ {EVERY_GAME} }})")
        yield "games"
        for person in community.people.values():
            yield f'games(filter: {{ playerId: "{person.id}" }})'
            yield f'playerRecord(playerId: "{person.id}", filter: {{ {EVERY_GAME} }})'
        for pool in POOLS:
            for name in ("leaderboard", "standing", "ratingHistory", "seasons"):
                yield f"{name}(pool: {pool})"

    async def _read_table(self, table):
        game = f'game(id: "{table.id}")'
        told = {
            "game": await self._ask(game),
            "review": await self._ask(f'labyrinthReview(gameId: "{table.id}")'),
            "report": await self._ask(f'hostReport(gameId: "{table.id}")'),
            "log": await self._download_log(table),
        }
        if table.invite_code:
            told["invitation"] = await self._ask(f'invitation(code: "{table.invite_code}")')
        if seen := told["game"]["data"]:
            version = seen["version"]
            state = f"{{ state(atVersion: {version // 2}) {self._below('GameState')} }}"
            told["halfway"] = await self._ask(game, state)
            for after in range(0, version, PAGE):
                events = f"events(afterVersion: {after}, first: {PAGE}) {self._below('GameEvent')}"
                told[f"events after {after}"] = await self._ask(game, f"{{ {events} }}")
        return told

    def _below(self, type_name, *without):
        return every_field(self._schema, self._schema.type_map[type_name], ("events", *without))

    async def _ask(self, call, selection=None):
        """Its data, and the codes of its errors: their wording may change."""
        name = call.partition("(")[0]
        answers_with = get_named_type(self._schema.query_type.fields[name].type).name
        without = ["state"] if name == "games" else []
        selection = selection or self._below(answers_with, *without)
        answer = await self._client.request(f"{{ it: {call} {selection} }}")
        codes = [error["extensions"]["code"] for error in answer.get("errors", [])]
        assert set(codes) <= {"NOT_SIGNED_IN", "NOT_ALLOWED", "WRONG_PHASE"}, (call, answer)
        return {"data": _comparable((answer.get("data") or {}).get("it")), "errors": codes}

    async def _download_log(self, table):
        token = self._client.token
        response = await self._http.get(
            f"{self._client.server.address}games/{table.id}/log.ndjson",
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        lines = response.text.splitlines() if response.is_success else []
        return {"status": response.status_code, "events": list(map(json.loads, lines))}


def _comparable(value):
    """Opens downloads, and sorts what release 1 gives in no set order."""
    if isinstance(value, list):
        return list(map(_comparable, value))
    if not isinstance(value, dict):
        return value
    if "base64" in value:
        content = base64.b64decode(value["base64"]).decode()
        is_json = value["mediaType"].startswith("application/json")
        value = value | {"base64": json.loads(content) if is_json else _rows(content, ";")}
    for key in UNORDERED.keys() & value.keys():
        value = value | {key: sorted(value[key], key=UNORDERED[key])}
    return {key: _comparable(inner) for key, inner in _without_new_cards(value).items()}


def _without_new_cards(value):
    """The packs that ship may grow and be corrected. A game's own cards are still compared."""
    if value.get("__typename") == "Pack" and value["uploadedAt"] is None:
        decks = [deck | {"cards": None, "judgeable": None} for deck in value["decks"]]
        return value | {"hash": None, "decks": decks}
    if value.get("__typename") == "CardSuccess" and (value["language"], value["key"]) in REWORDED:
        return value | {"prompt": None}
    return value


async def answers(schema, http, server, community):
    """By reader, then by question."""
    ann = community.people["ann"]
    await community.until_projected(Client(http, server, ann.token, ann.id))
    return {
        name: await Reader(schema, http, server, person).read_all(community)
        for name, person in (community.people | {"stranger": None}).items()
    }


def export(tablee, folder, *options, **settings):
    """By file."""
    output_of(tablee, "export", "--out", folder, *options, **settings)
    return {file.name: _contents(file) for file in folder.iterdir()}


def exports(tablee, folder, **settings):
    """By format, then by file."""
    formats = {
        "parquet": ["--include-private"],
        "csv": ["--format", "csv", "--include-private"],
        "ndjson": ["--format", "ndjson", "--include-private"],
        "public": [],
    }
    return {name: export(tablee, folder / name, *formats[name], **settings) for name in formats}


def _contents(file):
    match file.suffix:
        case ".json":
            return json.loads(file.read_text())
        case ".ndjson":
            return {"rows": list(map(json.loads, file.read_text().splitlines()))}
        case ".csv":
            return {"rows": list(map(_with_data_opened, _rows(file.read_text(), ",")))}
    table = parquet.read_table(file)
    types = {column.name: str(column.type) for column in table.schema}
    return {"types": types, "rows": list(map(_with_data_opened, table.to_pylist()))}


def _rows(text, delimiter):
    return list(csv.DictReader(text.splitlines(keepends=True), delimiter=delimiter))


def _with_data_opened(row):
    """An event's fields, to which more may be added."""
    return row | {"data": json.loads(row["data"])} if row.get("data") else row
