"""Promise 6: two games that differ only in a secret look the same to those who may not know it."""

import json

import pytest
from msgspec.structs import replace

from domain.colors import Color
from domain.labyrinth.rules import follow_up
from domain.table.commands import Join, Start
from domain.table.decide import decide
from domain.table.evolve import fold
from tests.support.documents import BRIEF_UPDATE, everything
from tests.support.logs import Script

# An invite code and the time of a move tell any game from any other. So does presence, which
# reaches the other replica a moment later.
TELLTALES = frozenset({"inviteCode", "at", "deadline", "presence"})
GAME = everything("Game", TELLTALES)
UPDATE = everything("GameUpdate", TELLTALES)
STATE = everything("GameState", frozenset({"playableCards"}))  # Mayage's, and dear


def another_stack_for_yellow(opening):
    """Yellow's target changes too."""
    stacks = opening.stacks
    return replace(opening, stacks=stacks | {Color.YELLOW: stacks[Color.YELLOW][::-1]})


def another_order_under_each_target(opening):
    stacks = {color: (top, *rest[::-1]) for color, (top, *rest) in opening.stacks.items()}
    return replace(opening, stacks=stacks, pile=opening.pile[:1] + opening.pile[:0:-1])


def twins(red, yellow, *, expert, alter=lambda opening: opening, seed=bytes(32)):
    """Two running games, alike but for the second's opening or seed."""
    one, other = Script(red.id, expert=expert), Script(red.id, expert=expert)
    created, *seated = one.steps[0].commit.events
    other.steps.clear()
    other.version, other.at = 0, one.at
    other.happen(red.id, [replace(created, seed=seed), *seated])
    for game in (one, other):
        game.do(yellow.id, Join())
    started, *_ = decide(one.table, Start(Color.RED), red.id)
    for game, event in ((one, started), (other, replace(started, opening=alter(started.opening)))):
        table = fold(game.table, [event])
        game.happen(red.id, [event, *follow_up(table.play, table.dice)])
    assert one.table != other.table
    return one, other


async def everything_shown(viewer, game_id):
    shown = {"query": await viewer.game(game_id, GAME)}
    versions = range(shown["query"]["version"] + 1)
    past = " ".join(f"v{version}: state(atVersion: {version}) {STATE}" for version in versions)
    shown["past states"] = await viewer.game(game_id, f"{{ {past} }}")
    listed = await viewer.data(f"{{ games(first: 2) {{ edges {{ node {GAME} }} }} }}")
    (shown["list"],) = (e["node"] for e in listed["games"]["edges"] if e["node"]["id"] == game_id)
    async with viewer.socket() as socket:
        for way, after in {"snapshot": None, "catch-up": 0, "mid-command catch-up": 4}.items():
            shown[way] = await (await socket.watch(game_id, UPDATE, afterVersion=after)).next()
    return shown


async def a_turn_as_shown(red, viewers, game_id):
    """Red inserts a tile, and sends the command again, while the viewers watch."""
    insertion = {"gameId": game_id, "arrow": "TOP_1", "commandId": "turn"}
    async with viewers[0].watch(game_id, UPDATE) as watcher:
        await watcher.next()
        shown = {"answer": await red.do("insertTile", UPDATE, **insertion)}
        shown["live update"] = await watcher.next()
    shown["retry"] = await red.do("insertTile", UPDATE, **insertion)
    shown["refusal"] = await red.send("movePawn", gameId=game_id, to={"row": 9, "column": 9})
    for number, viewer in enumerate(viewers):
        shown[f"viewer {number}"] = await everything_shown(viewer, game_id)
    return without_id(shown, game_id)


def without_id(shown, game_id):
    return json.loads(json.dumps(shown).replace(game_id, "the game"))


@pytest.mark.parametrize(
    "difference",
    [
        pytest.param({"expert": True, "alter": another_stack_for_yellow}, id="a rival's stack"),
        pytest.param({"expert": True, "alter": another_order_under_each_target}, id="own stack"),
        pytest.param({"expert": False, "alter": another_order_under_each_target}, id="the pile"),
        pytest.param({"expert": False, "seed": b"\xff" * 32}, id="the seed"),
    ],
)
async def test_games_that_differ_in_a_secret_look_the_same_to_a_spectator_and_a_rival(
    ann, bob, anybody, other_server, shared_database, difference
):
    games = [await game.store(shared_database) for game in twins(ann, bob, **difference)]
    viewers = [anybody.through(other_server), ann]

    one, other = [await a_turn_as_shown(ann, viewers, game.game_id) for game in games]

    assert one == other


async def test_the_same_comparison_tells_the_games_apart_for_those_who_may_know(
    ann, bob, anybody, shared_database
):
    games = twins(ann, bob, expert=True, alter=another_stack_for_yellow)
    ids = [(await game.store(shared_database)).game_id for game in games]

    one, other = [without_id(await everything_shown(bob, id_), id_) for id_ in ids]
    assert [way for way in one if one[way] == other[way]] == []

    for game_id in ids:
        await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
    one, other = [without_id(await anybody.game(id_, GAME), id_) for id_ in ids]
    assert one != other
