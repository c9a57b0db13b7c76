"""What the views and exports must not tell: a player's choice, and anything of a lesson."""

from collections import Counter

import pytest
from msgspec.structs import replace
from pyarrow import parquet

from domain.actors import Matchmaker
from domain.game import SeatedPupil
from domain.mayage.board import SpaceKind
from domain.mayage.moves import AnswerCard
from domain.mayage.options import MayageOptions
from domain.mayage.pack import Card
from domain.mayage.rules import legal_walks
from domain.table.commands import Create, Leave, Start
from domain.table.events import Organizer, OrganizerKind
from domain.table.organized import Sitter, decide_organized
from infra.eventlog.feed import advance_feed
from infra.stores.materials import MaterialStore
from services.play.materials import encode_material
from services.simulation import shipped_material
from tests.services.analytics.past import FRENCH, MAZE, PRIVATE, Game, store
from tests.services.analytics.test_export import export
from tests.support.logs import GameHistory, new_id

CARD = Card.written(key="only", prompt="Which?", answers=["right"], wrong=["near", "far"])
ONE_CARD = replace(
    FRENCH.content,
    worlds=tuple(replace(world, cards=(CARD,)) for world in FRENCH.content.worlds),
    umbrella=(CARD,),
)
PACK = shipped_material("fr", ONE_CARD)


def game_with_picks(picks, **terms):
    """Two players pick those choices on an umbrella card, which is the game's only card."""
    for day in range(1, 29):
        game = Game(f"2030-01-{day:02}", MayageOptions(), *picks, pack=PACK, **terms)
        journey = game.hosting(Start()).play(1).table.play
        for walk in legal_walks(journey):
            if journey.board[walk.destination].kind is not SpaceKind.RED:
                continue
            game.do(game.table.seat(journey.turns.current).player, walk)
            for player, choice in picks.items():
                game.do(player, AnswerCard(choice, draw=1))
            return game.hosting(Leave())
    raise AssertionError("no game began with an umbrella card")


@pytest.fixture
async def counts_after(database, tmp_path):
    await MaterialStore(database).store_shipped(*encode_material(ONE_CARD))

    async def counts_after(*games):
        await store(database, *games)
        await advance_feed(database)
        rows = await database.fetch(
            "SELECT visibility, choice, picks FROM analytics.choice_counts WHERE picks > 0"
        )
        return {(visibility, choice): picks for visibility, choice, picks in rows}

    return counts_after


def strangers(*choices, **terms):
    return game_with_picks({new_id(): choice for choice in choices}, **terms)


async def test_counts_move_only_by_five_wrong_picks_so_that_no_game_gives_one_away(counts_after):
    pairs = [
        *[("near", "right"), ("far", "near"), ("right", "near"), ("far", "right")],
        *[("near", "far"), ("right", "right"), ("near", "near"), ("far", "right")],
    ]
    picks = [("PUBLIC", choice) for pair in pairs for choice in pair]

    seen = [await counts_after(strangers(*pair)) for pair in pairs]

    assert seen == [{}] * 3 + [Counter(picks[:7])] * 4 + [Counter(picks[:15])]


async def test_one_players_many_tries_count_once(counts_after):
    ann = new_id()
    games = [game_with_picks({ann: "near", new_id(): "right"}) for _ in range(6)]

    assert await counts_after(*games) == {}


async def test_private_games_are_counted_apart_and_seeded_ones_never(
    counts_after, database, tmp_path
):
    public = [strangers("near", "far") for _ in range(2)]
    private = [strangers("far", "near", visibility=PRIVATE) for _ in range(3)]
    seeded = [strangers("far", "far", visibility=PRIVATE, seed="07" * 32) for _ in range(3)]

    counts = await counts_after(*public, *private, *seeded)

    assert counts == {("PRIVATE", "far"): 3, ("PRIVATE", "near"): 2}
    marked = await database.fetch("SELECT game_id FROM analytics.games WHERE seeded")
    assert {game_id for (game_id,) in marked} == {game.game_id for game in seeded}
    for wanted, picks in [
        ({}, 0),
        ({"private_too": True}, 5),
        ({"private_too": True, "game": private[0].game_id}, 5),
    ]:
        await export(database, tmp_path, **wanted)
        counted = parquet.read_table(tmp_path / "choice_counts.parquet")["picks"]
        assert sum(counted.to_pylist()) == picks


def organized_game(kind, options, pack):
    game = Game("2030-01-01", options, new_id(), pack=pack)
    GameHistory.__init__(game, game.game_id)  # an organizer opens it instead
    create = Create(options, max_players=4, visibility=PRIVATE, organizer=Organizer(kind, new_id()))
    pupils = [SeatedPupil(new_id()) if kind is OrganizerKind.LESSON else None for _ in range(4)]
    sitters = [Sitter(new_id(), pupil=pupil) for pupil in pupils]
    opened = decide_organized(create, game.host, sitters, new_id().encode()[:32], pack)
    return game.happen(Matchmaker(), opened).play()


@pytest.mark.parametrize("kind", OrganizerKind)
async def test_a_lessons_games_are_in_no_view_and_no_file_unlike_a_tournaments(
    counts_after, database, tmp_path, kind
):
    games = [organized_game(kind, MayageOptions(), PACK) for _ in range(4)]
    counts = await counts_after(*games, organized_game(kind, MAZE, None))

    manifest = await export(database, tmp_path, positions=True, private_too=True)

    views = await database.fetch("SELECT viewname FROM pg_views WHERE schemaname = 'analytics'")
    in_views = {
        view
        for (view,) in views
        if await database.fetch_value(f"SELECT EXISTS (TABLE analytics.{view})")
    }
    in_files = {table for table, rows in manifest.rows.items() if rows}
    if kind is OrganizerKind.LESSON:
        assert in_views == in_files == {"cards", "choice_counts"}
        assert not counts
    else:
        assert in_files == in_views | {"positions"} > {"games", "events", "turns", "answers"}
        assert counts
