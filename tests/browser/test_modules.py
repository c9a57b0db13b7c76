"""The client's modules, called in the browser and held against their specifications."""

import hashlib
import hmac
import re
from operator import itemgetter
from pathlib import Path

import pytest
from graphql import build_schema

from api.web import STATIC
from tests.support import labyrinth_match, mayage_match
from tests.support.clients import eventually

DOCS = Path(__file__).parents[2] / "docs"

AUDIT = """async ([id, tampered]) => {
    const ref = { id, code: null };
    const log = await game_log.readLog(ref);
    const selection = "{ fairness { commitment seed entropy { digest } } }";
    const { fairness } = await api.readGame(ref, selection);
    if (tampered) fairness.seed = "0".repeat(64);
    const descriptor = descriptors.descriptorOf(log.game);
    const findings = await audit.audit(log, fairness, (await descriptor.audit()).checkDraws);
    const { MESSAGES } = await import(`/static/${release}/${descriptor.slug}/on-demand/words.js`);
    const [keys, messages] = [Object.keys(MESSAGES), Object.values(MESSAGES)];
    return Object.fromEntries(findings.map(([subject, results]) => [
        keys[messages.indexOf(subject)].replace("audit.", ""), results,
    ]));
}"""
AUDIT_MODULES = [
    "table/on-demand/game-log",
    "table/descriptors",
    "net/api",
    "on-demand/fairness/audit",
]
INSERTIONS = """{ state(atVersion: %d) { ... on LabyrinthState {
    insertions { arrow quarterTurns reachable { row column } }
} } }"""
SIDES = ["NORTH", "EAST", "SOUTH", "WEST"]
REPEATING_MAZE = """\
    ES  EW  ESW NW   SW
    EW  NES NS  ES   NES
    NES EW  NS  ESW  NSW
    SW  EW  NEW NESW NESW
    NE  NW* NEW NEW  NW
    ESW"""
FOLLOW_THE_HINT = """(state) => {
    const opposite = { TOP: "BOTTOM", BOTTOM: "TOP", LEFT: "RIGHT", RIGHT: "LEFT" };
    for (let turns = 0; turns < 200; turns++) {
        const pawn = turns % 2;
        state.turn = state.pawns[pawn].color;
        const push = maze.bestInsertion(state);
        state = maze.pushed(state, push);
        state.forbiddenArrow = push.arrow.replace(/[A-Z]+/, (edge) => opposite[edge]);
        const goal = maze.goalOf(state, state.turn);
        state.pawns[pawn].cell = maze.nearest(maze.inReach(state), goal);
        if (maze.sameCell(state.pawns[pawn].cell, goal)) return "found";
    }
    return "still searching";
}"""


@pytest.fixture
async def call(visit, server):
    """Calls a function, in which each module that is named is in scope under its file's name."""
    visitor = await visit(server.address)

    async def call(function, argument=None, *, using):
        imports = "".join(
            f"const {Path(name).name.replace('-', '_')} = "
            f"await import(`/static/${{release}}/{name}.js`);"
            for name in using
        )
        return await visitor.page.evaluate(
            f"async (argument) => {{ const {{ release }} = document.body.dataset; {imports}"
            f"return ({function})(argument); }}",
            argument,
        )

    return call


async def test_the_clients_hashes_equal_pythons_at_every_length_round_a_block(call):
    messages = [bytes((7 * at + size) % 256 for at in range(size)) for size in range(200)]

    found = await call(
        """(all) => all.map(bytes.fromHex).map((message) => [
            sha256.sha256(message), sha256.hmac(message, message),
        ].map(bytes.toHex))""",
        [message.hex() for message in messages],
        using=["fairness/bytes", "on-demand/fairness/sha256"],
    )

    assert found == [
        [hashlib.sha256(message).hexdigest(), hmac.digest(message, message, "sha256").hex()]
        for message in messages
    ]


async def test_the_clients_draws_give_the_published_vectors(call):
    vectors = (DOCS / "fairness.md").read_text().partition("## Test vectors")[2]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in vectors.splitlines()]
    seed = re.search(r"\| seed \| `(\w+)`", vectors)[1]
    draws = [row for row in rows if len(row) == 6 and row[2].isdigit()]
    shuffles = [row for row in rows if len(row) == 3 and row[1] == "tokens"]
    assert (len(draws), len(shuffles)) == (7, 2)

    for entropy, purpose, *numbers in draws + shuffles:
        digests = [hashlib.sha256(text.encode()).hexdigest() for text in entropy.split()]
        drawing = (
            f"draw(purpose, {numbers[0]}, {numbers[1]})"
            if len(numbers) > 1
            else "shuffle(purpose, [...Array(12).keys()]).join(' ')"
        )
        found = await call(
            f"([seed, digests, purpose]) => String(new dice.Dice(seed, digests).{drawing})",
            [seed, digests, purpose],
            using=["on-demand/fairness/dice"],
        )
        assert found == numbers[-1]


async def test_the_check_recomputes_the_clocks_moves_and_fails_with_another_seed(call, ann, bob):
    maze = await labyrinth_match.Match.started(ann, bob, turnSeconds=1)
    created = await ann.do("createGame", rules={"mayage": {}}, turnSeconds=1)
    journey = created["game"]["id"]
    await bob.do("joinGame", gameId=journey)
    await ann.do("startGame", gameId=journey)

    for game_id, drawn in [(maze.id, "tiles"), (journey, "rolls")]:

        async def has_ended(game_id=game_id):
            return (await ann.game(game_id, "{ status }"))["status"] != "PLAYING"

        await eventually(has_ended)
        honest = await call(AUDIT, [game_id, False], using=AUDIT_MODULES)
        tampered = await call(AUDIT, [game_id, True], using=AUDIT_MODULES)

        assert len(honest["neutral"]) >= 4
        assert {*honest["seed"], *honest["neutral"], *honest[drawn]} == {True}
        assert tampered["seed"] == [False]
        assert False in tampered[drawn] + tampered["neutral"]


async def test_the_check_recomputes_cards_and_their_numbers(call, ann, bob):
    numbered = []
    drawn = "{ events(first: 1000) { ... on CardDrawn { card { numbers } } } }"
    while not numbered:  # not every game draws a template
        match = await mayage_match.Match.started(ann, bob, visibility="PUBLIC", level=1)
        await match.play_to_the_end()
        events = (await ann.game(match.id, drawn))["events"]
        numbered = [event for event in events if event and event["card"]["numbers"]]

    honest = await call(AUDIT, [match.id, False], using=AUDIT_MODULES)
    tampered = await call(AUDIT, [match.id, True], using=AUDIT_MODULES)

    assert honest["cards"] == [True] * sum(map(bool, events))
    assert False in tampered["cards"]


async def test_both_languages_have_every_message_with_the_same_blanks(call):
    schema = build_schema((DOCS / "schema.graphql").read_text())
    enums = {"refusal": "RefusalCode", "phrase": "Phrase", "aborted": "AbortReason"}
    enums |= {"bot": "BotLevel", "pawn": "Color"}
    modules = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*words.js")]

    tables = await call(
        """(names) => Promise.all(names.map(async (name) =>
            (await import(`/static/${release}/${name}`)).MESSAGES))""",
        ["words/index.js", *modules],
        using=[],
    )
    pools, described = await call(
        """() => [descriptors.POOLS, descriptors.DESCRIPTORS.flatMap((game) => [
            game.pitch, game.ages, game.howToPlay?.more,
            ...(game.howToPlay?.steps ?? []).map((step) => step.text),
        ]).filter(Boolean)]""",
        using=["table/descriptors"],
    )

    keyed = [message for table in [*tables, dict(pools)] for message in table.values()]
    for english, french in keyed + described:
        assert english.strip(), french
        assert french.strip(), english
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", french)), english
    needed = {
        f"{key}.{value}" for key, name in enums.items() for value in schema.type_map[name].values
    }
    assert needed.difference(*tables) == set()
    assert dict(pools).keys() == schema.type_map["RatingPool"].values.keys()
    shared = tables[0].items()
    assert all(shared <= table.items() for table in tables), "A shared message is redefined."


async def test_previews_light_the_cells_that_the_server_would_allow(call, ann, bob):
    match = await labyrinth_match.Match.started(ann, bob)
    await match.play(24, to_win=False)
    await bob.do("leaveGame", gameId=match.id)
    game = await ann.game(match.id, "{ events { __typename version } }")
    turns = [each["version"] - 1 for each in game["events"] if each["__typename"] == "TileInserted"]
    assert len(turns) == 12

    for version in turns:
        state = (await ann.game(match.id, INSERTIONS % version))["state"]
        previewed = await call(
            """async ([id, version, pushes]) => {
                const before = await (await game_log.readLog({ id, code: null })).stateAt(version);
                return pushes.map((push) => maze.inReach(maze.pushed(before, push)));
            }""",
            [match.id, version, state["insertions"]],
            using=["table/on-demand/game-log", "labyrinth/maze"],
        )

        assert [sorted(cells, key=itemgetter("row", "column")) for cells in previewed] == [
            insertion["reachable"] for insertion in state["insertions"]
        ]


async def test_two_who_follow_the_hint_get_out_of_a_position_that_could_repeat(call):
    """From here, always taking the first of the best pushes never reaches the target, `*`."""
    *rows, (spare,) = [
        [
            {
                "openings": [side for side in SIDES if side[0] in tile],
                "token": {"number": 5} if "*" in tile else None,
            }
            for tile in row.split()
        ]
        for row in REPEATING_MAZE.splitlines()
    ]
    state = {
        "tiles": rows,
        "spare": spare,
        "target": {"number": 5},
        "forbiddenArrow": "BOTTOM_3",
        "pawns": [
            {"color": "RED", "cell": {"row": 4, "column": 2}},
            {"color": "YELLOW", "cell": {"row": 3, "column": 1}},
        ],
    }

    assert await call(FOLLOW_THE_HINT, state, using=["labyrinth/maze"]) == "found"
