"""A large answer is built in slices, and comes out the same."""

import asyncio
from itertools import pairwise

from graphql import build_schema, execute, parse

from api.graphql.paced_executor import FIRST_SLICE, SLICE, PacedExecutor

SCHEMA = build_schema("""
    type Query { rows: [Row] }
    type Row { number: Int! late: Int cells: [Row!] }
""")
QUERY = parse("{ rows { number late cells { number } } }")


async def test_a_paced_answer_is_the_plain_one_and_lets_others_run():
    built = []

    def row(number, cells=()):
        async def late(_info):
            return number

        def count(_info):
            built.append(number)
            return None if number % 97 == 0 else number  # an error, which nulls its parent

        return {"number": count, "late": late, "cells": list(map(row, cells))}

    root = {"rows": [row(number, range(number, number + 5)) for number in range(500)]}
    paced = asyncio.ensure_future(execute(SCHEMA, QUERY, root, executor_class=PacedExecutor))
    progress = [len(built)]
    while not paced.done():
        await asyncio.sleep(0)
        progress.append(len(built))
    plain = await execute(SCHEMA, QUERY, root)

    assert progress[0] <= FIRST_SLICE < progress[-1] / 2
    assert max(after - before for before, after in pairwise(progress)) <= SLICE
    assert paced.result().data == plain.data
    assert plain.errors
    assert {tuple(e.path) for e in paced.result().errors} == {tuple(e.path) for e in plain.errors}
