"""Many games, or long ones, written to the log faster than the API would take them."""

from datetime import UTC, datetime

from msgspec.structs import astuple

from domain.actors import Person
from domain.labyrinth.options import LabyrinthOptions
from domain.table.commands import Create, End, Join, Start
from domain.table.creation import decide_create
from domain.table.decide import decide
from domain.table.events import MILESTONES, Visibility
from infra.eventlog.event_store import COLUMNS_AFTER_ID
from projections.commits import Commit
from tests.support.logs import GameHistory, new_id


class StoredGame(GameHistory):
    """Decided by the rules alone, so no bound of the server's applies."""

    def do(self, player, command):
        self.happen(player, decide(self.table, command, player))

    def happen(self, player, events):
        assert isinstance(events, list), events
        now = datetime.now(UTC)
        self.add(self.step_for(Commit(self.game_id, self.version, now, Person(player), (*events,))))


def table_of(host):
    """A private table of Labyrinth."""
    game = StoredGame(new_id())
    create = Create(LabyrinthOptions.chosen(expert=False), visibility=Visibility.PRIVATE)
    game.happen(host, decide_create(create, host, bytes(32)))
    return game


def ended_game(host, moves=0):
    game = table_of(host)
    game.do(host, Join(extra_seat=True))
    game.do(host, Start())
    for _ in range(moves):
        game.do(host, game.table.rules.legal_moves(game.table.play)[0])
    game.do(host, End())
    return game


async def store(database, *games):
    commits = [commit for game in games for commit, _ in game.steps]
    milestones = [
        (commit.stream_id, commit.previous_version)
        for commit in commits
        if any(isinstance(event, MILESTONES) for event in commit.events)
    ]
    async with database.transaction(seconds=60) as transaction:
        await transaction.executemany(
            f"INSERT INTO commands (game_id, {COLUMNS_AFTER_ID})"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            [astuple(commit.to_record()) for commit in commits],
        )
        await transaction.executemany(
            "INSERT INTO feed_pending (game_id, previous_version) VALUES ($1, $2)", milestones
        )
