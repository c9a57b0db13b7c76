import asyncio
from contextlib import AsyncExitStack, aclosing

import pytest

from api.context import Context
from api.graphql.engine import Engine
from api.graphql.operations import GraphQLRequest
from api.schema import schema
from infra.settings import Settings, read_settings
from services import wiring
from services.accounts.sessions import Identity
from tests.support import documents
from tests.support.labyrinth_match import Match

TARGETS = "{ game { state { ... on LabyrinthState { pawns { color target { number } } } } } }"


@pytest.fixture
def watch_the_start(ann, bob, shared_urls):
    """Gives each viewer's update, and how many executions they took."""

    async def watch(selection, viewers, **options):
        match = await Match.seated(ann, bob, **options)
        request = GraphQLRequest(documents.game_updates(selection), None, {"gameId": match.id})
        executions = []
        async with (
            wiring.replica(read_settings(shared_urls)) as services,
            AsyncExitStack() as stack,
        ):

            def context_for_one_execution():
                executions.append(Context(services))
                return executions[-1]

            def results_for(viewer):
                context = Context(services, identity=viewer and Identity(viewer.id, None, b""))
                return aclosing(engine.results(operation, context))

            engine = Engine(schema, context_for_one_execution, Settings(), services.runtime.load)
            operation = await engine.prepare(request)
            streams = [await stack.enter_async_context(results_for(who)) for who in viewers]
            await asyncio.gather(*map(anext, streams))
            executions.clear()

            await ann.do("startGame", gameId=match.id)
            return await asyncio.gather(*map(anext, streams)), len(executions)

    return watch


async def test_spectators_share_one_execution_and_each_member_has_their_own_colors(
    watch_the_start, ann, bob, cleo
):
    viewers = [ann, bob, bob, cleo, *[None] * 50]

    answers, executions = await watch_the_start("{ game { myColors } }", viewers)

    for_ann, for_bob, for_bobs_other_tab, *for_spectators = answers
    assert executions == 3
    assert b'"myColors":["RED"]' in for_ann
    assert b'"myColors":["YELLOW"]' in for_bob
    assert for_bobs_other_tab is for_bob
    assert b'"myColors":[]' in for_spectators[0]
    assert all(answer is for_spectators[0] for answer in for_spectators)


async def test_members_share_what_is_the_same_for_all_of_them_but_not_with_a_spectator(
    watch_the_start, ann, bob
):
    selection = TARGETS.replace("state {", "inviteCode state {")

    (for_ann, for_bob, for_spectator), executions = await watch_the_start(
        selection, [ann, bob, None]
    )

    assert executions == 2
    assert for_ann is for_bob
    assert b'"inviteCode":"' in for_ann
    assert b'"inviteCode":null' in for_spectator


async def test_experts_never_share_an_answer_that_holds_a_target(watch_the_start, ann, bob):
    (for_ann, for_bob), executions = await watch_the_start(
        TARGETS, [ann, bob], rules={"expert": True}
    )

    assert executions == 2
    assert b'"RED","target":{' in for_ann
    assert b'"YELLOW","target":null' in for_ann
    assert b'"RED","target":null' in for_bob
    assert b'"YELLOW","target":{' in for_bob
