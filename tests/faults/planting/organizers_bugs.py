"""Bugs of lessons, tournaments and the feed, which a run of their own has."""

from replacing import replaces

from domain.table.commands import Pause
from projections.progress.reading import ResultTable
from services.live.feed import Feed
from services.lobby.organized_tables import OrganizedTables


@replaces(OrganizedTables, "open")
async def open_the_first_table_twice(open_, tables, organizer, key, *args, **keywords):
    if key == "1":
        await open_(tables, organizer, "again", *args, **keywords)
    return await open_(tables, organizer, key, *args, **keywords)


@replaces(OrganizedTables, "direct")
async def forget_to_pause(direct, tables, game_id, directive, expected_version=None):
    """A directive for a version that the game has left does nothing."""
    version = 0 if isinstance(directive, Pause) else expected_version
    return await direct(tables, game_id, directive, version)


@replaces(ResultTable, "games_of")
async def count_each_game_twice(games_of, *args, **keywords):
    return {pupil: 2 * games for pupil, games in (await games_of(*args, **keywords)).items()}


@replaces(Feed, "updates")
async def repeat_each_entry(updates, *args):
    async for entry in updates(*args):
        yield entry
        yield entry
