"""Real lessons and tournaments, as the views and an export show them."""

import pytest
from pyarrow import parquet

from infra.eventlog.analytics_views import SHARED_VIEWS, TOURNAMENT_VIEWS
from infra.eventlog.feed import advance_feed
from infra.postgres.database import connect
from tests.services.analytics.test_export import export
from tests.support.lessons import Classroom
from tests.support.tournaments import Hosted, guests, places, with_login

NAME, NICKNAME = "Coupe de Zoé", "Zozo la terreur"


@pytest.fixture
async def shared(shared_urls, server):
    async with connect(shared_urls["DATABASE_URL"]) as database:
        yield database


async def test_a_lessons_game_is_in_the_log_and_in_no_view(http, server, shared, tmp_path):
    room = await Classroom.created(http, server)
    devices = await room.start("Anouk", "Basile")
    match = await room.labyrinth(*devices)
    await match.play(4, to_win=False)
    await room.end_game(devices[0])

    manifest = await export(shared, tmp_path, positions=True, private_too=True, game=match.id)

    count = "SELECT count(*) FROM {} WHERE game_id = $1"
    assert await shared.fetch_value(f"{count.format('events')} AND type = 'GameFinished'", match.id)
    for view in (*SHARED_VIEWS, "insertions", "pawn_moves"):
        assert await shared.fetch_value(count.format(f"analytics.{view}"), match.id) == 0
    assert {table for table, rows in manifest.rows.items() if rows} == {"cards", "choice_counts"}


async def test_a_finished_tournament_has_its_standings_and_games_without_names(
    http, server, shared, tmp_path
):
    host, players = await with_login(http, server), await guests(http, server, 5)
    hosted = await Hosted.open(host, *players[1:], rounds=2, visibility="PRIVATE", name=NAME)
    assert "id" in await hosted.join(players[0], nickname=NICKNAME)
    await hosted.send("startTournament")
    rounds = [await hosted.play_round()]
    await hosted.until(round=2)
    unfinished = await exported(shared, tmp_path, hosted, private_too=True)
    rounds.append(await hosted.play_round())
    standings = places(await hosted.until(status="FINISHED"))
    hidden = "SELECT pseudonym(key, $1) FROM pseudonym_key"
    pseudonyms = {it.id: await shared.fetch_value(hidden, it.id) for it in (host, *players)}

    found = await exported(shared, tmp_path, hosted, private_too=True)

    (tournament,) = found["tournaments"]
    assert (
        tournament.items()
        >= {
            "kind": "LABYRINTH",
            "format": "ROUNDS",
            "rounds": 2,
            "minutes": None,
            "table_size": 2,
            "entrants": 5,
            "rated": False,
            "for_bots": False,
            "host": pseudonyms[host.id],
        }.items()
    )
    assert tournament["created_at"] < tournament["started_at"] < tournament["ended_at"]
    assert {
        row["player"]: [row[name] for name in ("rank", "points", "tie_break", "played", "byes")]
        for row in found["tournament_standings"]
    } == {
        pseudonyms[player]: [it[name] for name in ("rank", "points", "tieBreak", "played", "byes")]
        for player, it in standings.items()
    }
    assert [tuple(row.values())[1:] for row in found["tournament_games"]] == sorted(
        (number, match.id, color, pseudonyms[player.id], 12 * (color == "RED"))
        for number, matches in enumerate(rounds, 1)
        for match in matches
        for color, player in match.players.items()
    )
    assert not any(text in str(found) for text in (NAME, NICKNAME, *pseudonyms))
    assert not any(unfinished.values())
    for wanted in ({}, {"private_too": True, "game": "MAYAGE"}):
        assert not any((await exported(shared, tmp_path, hosted, **wanted)).values())


async def exported(database, folder, hosted, **wanted):
    """Other tests' games are left out by the cursor, which does not apply to tournaments."""
    await export(database, folder, after=await advance_feed(database), **wanted)
    own = [("tournament_id", "=", hosted.id)]
    return {
        view: parquet.read_table(folder / f"{view}.parquet", filters=own).to_pylist()
        for view in TOURNAMENT_VIEWS
    }
