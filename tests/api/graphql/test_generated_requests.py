"""Schemathesis writes requests for every query and mutation. None may make the server fail."""

import re

import pytest
import schemathesis
from graphql import StringValueNode, Visitor, parse, print_ast, print_schema, visit
from hypothesis import Phase, given, seed, settings

from api.schema import schema
from tests.support.clients import Client
from tests.support.labyrinth_match import Match
from tests.support.servers import Server

EXAMPLES = 6
EXCEPTION_TEXT = re.compile(r"Traceback|\w+(Error|Exception)\b|\.py\b|object at 0x")


class AimAt(Visitor):
    """A random id finds no game, and would leave all that lies behind it untried."""

    def __init__(self, game_id):
        super().__init__()
        self._game_id = game_id

    def enter_argument(self, node, *_):
        if node.name.value in ("id", "gameId"):
            return type(node)(name=node.name, value=StringValueNode(value=self._game_id))
        return None

    enter_object_field = enter_argument


def generate(operation):
    documents = []

    @seed(6)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(operation.as_strategy())
    def collect(case):
        documents.append(case.body)

    collect()
    return documents


@pytest.fixture(scope="module")
def generated():
    loaded = schemathesis.graphql.from_file(print_schema(schema))
    operations = [result.ok() for result in loaded.get_all_operations()]
    assert len(operations) == len(schema.query_type.fields) + len(schema.mutation_type.fields)
    return [generate(operation) for operation in operations]


@pytest.mark.lengthy
async def test_no_generated_request_makes_the_server_fail(generated, own_urls, http):
    async def try_out(documents):
        anybody = Client(http, server)
        ann, bob = [await Client(http, server).sign_in() for _ in range(2)]
        aim = AimAt((await Match.started(ann, bob)).id)
        answers = []
        for document in documents:
            aimed = print_ast(visit(parse(document), aim))
            for client, text in [(anybody, document), (ann, document), (ann, aimed)]:
                answers.append((text, await client.request(text)))  # fails on any status but 200
        return answers

    with Server(**own_urls) as server:
        answers = [pair for documents in generated for pair in await try_out(documents)]
        log = server.log

    for document, answer in answers:
        for error in answer.get("errors", ()):
            assert error["extensions"]["code"] != "INTERNAL_ERROR", (document, log)
        assert not EXCEPTION_TEXT.search(str(answer)), (document, answer)
    assert "Traceback" not in log
    assert sum("data" in answer for _, answer in answers) > 0.8 * len(answers)
