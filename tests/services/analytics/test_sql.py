"""The `analytics` schema, and its role."""

import json
import re
import uuid
from collections import defaultdict
from pathlib import Path

import asyncpg
import msgspec
import pytest

from api.cli.simulate import lineup_for
from domain.actors import BotLevel
from domain.public_fields import PUBLIC_FIELDS
from domain.table.view import Viewpoint
from infra.eventlog.analytics_views import admit_analysts, list_public_fields
from infra.migrations import migrate
from infra.postgres.database import connect
from services.analytics.export import TABLES
from services.simulation import simulate
from tests.services.analytics.past import FRENCH, TYPED
from tests.services.analytics.recount import has_bot, of_type, raw_games, seats_of

DOCS = Path(__file__).parents[3] / "docs" / "analytics.md"
ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@pytest.fixture
async def analyst(past):
    connection = await asyncpg.connect(past.url)
    await connection.execute("SET ROLE tablee_analyst; SET jit = off")
    yield connection
    await connection.close()


async def rows(analyst, table, columns):
    found = await analyst.fetch(f"SELECT game_id::text, {columns} FROM analytics.{table}")
    return sorted(map(tuple, found))


async def ended_streams(log):
    streams = (await raw_games(log)).items()
    return {
        game: each for game, each in streams if each[-1].type in ("GameFinished", "GameAborted")
    }


async def test_the_events_are_a_spectators_view_with_pseudonyms_for_players(past, analyst, log):
    key = await log.fetch_value("SELECT key FROM pseudonym_key")
    found = defaultdict(list)
    for game, _, name, data in await rows(analyst, "events", "version, type, data"):
        found[game].append({"type": name, **json.loads(data)})
    pseudonyms = {
        player: await log.fetch_value("SELECT pseudonym($1, $2)", key, player)
        for game in past.games.values()
        for player in game.table.members
    }

    for name, game in past.games.items():
        if not game.table.has_ended:
            assert game.game_id not in found
        elif "simulated" not in name:
            seen = Viewpoint(game.table, None).event
            text = msgspec.json.encode([seen(e) for c, _ in game.steps for e in c.events]).decode()
            text = ID.sub(lambda id_: pseudonyms.get(id_[0], id_[0]), text)
            text = re.sub(',"choice":null,"typed":false|,"shows_solution":true', "", text)
            assert found[game.game_id] == json.loads(text), name
    assert len(set(pseudonyms.values())) == len(pseudonyms)


async def test_the_typed_views_equal_the_raw_events(analyst, log):
    expected = defaultdict(list)
    for game, events in (await ended_streams(log)).items():
        created, end, seats = events[0], events[-1], seats_of(events)
        start = next((event.at for event in of_type(events, "GameStarted")), None)
        simulated, kind = created.by == "operator", created.options["kind"]
        expected["games"] += [(game, kind, end.reason, simulated, len(seats), start, len(events))]
        gone = [event.color for event in of_type(events, "PlayerResigned")]
        ranks = vars(end).get("ranks", {})
        expected["seats"] += [
            (game, c, has_bot([first]), seats[c] != first, c in gone, ranks.get(c))
            for c, first in seats_of(of_type(events, "SeatTaken", "SeatFreed")).items()
        ]
        for version, e in enumerate(events, 1):
            row = (game, version, e.by, vars(e).get("color"))
            if e.type == "TileInserted":
                expected["insertions"] += [(*row, "{}_{}".format(*e.arrow), e.quarter_turns)]
            elif e.type == "PawnMoved":
                token = events[version].token if events[version].type == "TokenWon" else None
                expected["pawn_moves"] += [(*row, *e.path[0], *e.path[-1], len(e.path) - 1, token)]
            elif e.type == "DieRolled":
                expected["rolls"] += [(*row, e.die, e.opening)]
            elif e.type in ("ChallengeResolved", "ActivityResolved"):
                deck, key = e.card["deck"], e.card["key"]
                cards = FRENCH.content.deck(deck) if created.material["id"] == "fr" else ()
                skill = next((card.skill for card in cards if card.key == key), None)
                winners = e.winners if deck == "umbrella" else [e.color] * e.success
                result = (bool(winners), " ".join(winners) or None)
                expected["card_results"] += [(*row, deck, key, skill, *result)]

    move = "version, actor, color"
    for table, columns in {
        "games": "kind, reason, simulated, seats, started_at, events",
        "seats": "color, is_bot, taken_over, resigned, rank",
        "insertions": f"{move}, arrow, quarter_turns",
        "pawn_moves": f"{move}, from_row, from_column, to_row, to_column, steps, token_won",
        "rolls": f"{move}, die, opening",
        "card_results": f"{move}, deck, card, skill, success, winners",
    }.items():
        assert await rows(analyst, table, columns) == sorted(expected[table]) != [], table


async def test_the_role_reads_the_documented_views_and_nothing_else(past, analyst):
    rights = await analyst.fetch("""
        SELECT nspname, relname, has_table_privilege(pg_class.oid, 'INSERT, UPDATE, DELETE')
        FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
        WHERE nspname !~ '^pg_|^information_schema' AND has_table_privilege(pg_class.oid, 'SELECT')
    """)

    assert set(map(tuple, rights)) == {("analytics", table, False) for table in TABLES}
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        await analyst.execute("SELECT advance_feed()")
    running = [game.game_id for game in past.games.values() if not game.table.has_ended]
    for table in TABLES:
        found = await analyst.fetch(f"SELECT * FROM analytics.{table}")
        text = repr([list(map(str, row)) for row in found])
        assert not any(each in text for each in [*TYPED, *running, *(p.id for p in past.people)])
        columns = (await analyst.prepare(f"TABLE analytics.{table}")).get_attributes()
        assert all(f"`{column.name}`" in DOCS.read_text() for column in columns), table


async def test_a_user_who_may_not_create_roles_can_migrate(database, database_url):
    """Another name stands for the role, which the tests' cluster may have already."""
    owner, role = f"owner_{uuid.uuid4().hex}", f"analyst_{uuid.uuid4().hex}"
    await database.fetch(f"CREATE ROLE {owner}")
    await database.fetch(f"CREATE DATABASE {owner} OWNER {owner}")
    is_admitted = f"SELECT has_table_privilege('{role}', 'analytics.games', 'SELECT')"
    url = re.sub(r"/test_\w+", f"/{owner}", database_url)

    async with connect(f"{url}{'&' if '?' in url else '?'}role={owner}") as own:
        assert await own.fetch_value("SELECT current_user") == owner
        await migrate(own)
        source = await own.fetch_value("SELECT pg_get_functiondef('admit_analysts'::regproc)")
        await own.fetch(source.replace("tablee_analyst", role))
        await admit_analysts(own)
        assert await own.fetch_value("SELECT to_regrole($1)", role) is None

        await database.fetch(f"CREATE ROLE {role}")
        await admit_analysts(own)

        assert await own.fetch_value(is_admitted)


async def test_only_what_is_listed_as_public_is_shown(database):
    await simulate(lineup_for("labyrinth", (BotLevel.HARD,) * 2), 1, store_in=database)
    shown = """
        SELECT DISTINCT type, jsonb_object_keys(data), color IS NOT NULL FROM analytics.events
        WHERE type IN ('TileInserted', 'TokenWon', 'TargetRevealed')
    """
    await database.fetch("DELETE FROM public_fields")
    await list_public_fields(database, {"TileInserted": ["arrow"], "TokenWon": None})

    assert list(map(tuple, await database.fetch(shown))) == [("TileInserted", "arrow", False)]


async def test_an_older_release_hides_nothing_that_a_later_one_has_listed(database):
    await list_public_fields(database, {"Jumped": ["height"], "Fell": None})
    await list_public_fields(database, {"Jumped": ["height", "length"], "Fell": []})

    await list_public_fields(database, {"Jumped": ["height"], "Fell": None})

    lists = dict(await database.fetch("SELECT type, fields FROM public_fields"))
    assert (sorted(lists["Jumped"]), lists["Fell"]) == (["height", "length"], [])


async def test_todays_lists_show_what_release_1_showed(database):
    lists = "SELECT type, fields FROM public_fields"
    seeded = dict(await database.fetch(lists))

    await list_public_fields(database, PUBLIC_FIELDS)

    today = dict(await database.fetch(lists))
    assert all(set(fields) <= set(today[type_]) for type_, fields in seeded.items())
    private = {"choice", "typed", "has_nickname"}
    assert private.isdisjoint(today["CardAnswered"] + today["SeatTaken"])
