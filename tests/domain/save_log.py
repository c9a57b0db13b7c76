"""`python -m tests.domain.save_log NAME GAME_ID` saves a stored game in tests/fixtures/logs."""

import asyncio

import asyncpg
import click

from api.cli.installation import installation
from tests.domain.stored_logs import FOLDER

ROWS = """
    SELECT to_json(line) FROM (
        SELECT
            game_id, previous_version, version, at, actor, events,
            encode(command_key, 'hex') AS command_key, encode(request_hash, 'hex') AS request_hash
        FROM commands WHERE game_id = $1 ORDER BY previous_version
    ) AS line
"""


async def lines_of(database_url, game_id):
    connection = await asyncpg.connect(database_url)
    try:
        return [f"{line}\n" for (line,) in await connection.fetch(ROWS, game_id)]
    finally:
        await connection.close()


@click.command()
@click.argument("name")
@click.argument("game_id", type=click.UUID)
def save_log(name, game_id):
    with installation(needs_redis=False) as settings:
        lines = asyncio.run(lines_of(settings.database_url, game_id))
    if not lines:
        raise click.ClickException(f"This database has no game {game_id}.")
    (FOLDER / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    save_log()
