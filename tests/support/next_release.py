"""`python -m tests.support.next_release` is `tablee` as a later release might be.

It adds columns, a projection, and an event that follows every pause.
"""

import os
import sys

COMMAND = (sys.executable, "-m", "tests.support.next_release")

COLUMNS = """
    ALTER TABLE commands ADD COLUMN origin text;
    ALTER TABLE players ADD COLUMN avatar integer NOT NULL DEFAULT 0;
    ALTER TABLE feed ADD COLUMN shard smallint NOT NULL DEFAULT 0;
"""


class Entries:
    name = "entries"

    async def create_tables(self, transaction, schema):
        await transaction.execute(f"CREATE TABLE {schema}.seen (position bigint PRIMARY KEY)")

    async def fold(self, transaction, schema, entries):
        positions = [entry.position for entry in entries]
        await transaction.execute(f"INSERT INTO {schema}.seen SELECT unnest($1::int8[])", positions)


def add_event():
    from domain.game import Event
    from domain.table import events

    class BreakTaken(Event, frozen=True):
        pass

    events.EVENTS += (BreakTaken,)
    events._EVENT_TYPES |= {BreakTaken}

    from domain.table import evolve
    from services.play import commands

    def decide(*arguments, usual=commands.decide):
        decided = usual(*arguments)
        return [*decided, BreakTaken()] if decided == [events.GamePaused()] else decided

    def evolve_one(table, event, usual=evolve._evolve):
        return table if isinstance(event, BreakTaken) else usual(table, event)

    commands.decide, evolve._evolve = decide, evolve_one


def add_migration(name):
    from infra import migrations

    known = migrations.scripts()
    migrations.scripts = lambda: known | {name: COLUMNS}


def add_projection():
    from services.runtime import storage

    usual = storage.projections_of
    storage.projections_of = lambda *given, **named: [*usual(*given, **named), Entries()]


if __name__ == "__main__":
    add_event()
    add_migration(os.environ.get("NEXT_MIGRATION", "9000_columns"))
    add_projection()

    from api.cli import main

    main()
