"""An answer depends neither on the process that gives it nor on where that read the game."""

import base64
import json

import pytest
from graphql import get_named_type, is_leaf_type

from api.schema import schema
from tests.support import mayage_match
from tests.support.accounts import rated_game, register
from tests.support.commands import tablee
from tests.support.documents import everything
from tests.support.labyrinth_match import Match
from tests.support.lessons import MAYAGE, Classroom
from tests.support.servers import Server
from tests.support.tables import guests
from tests.support.tournaments import Hosted

# `now` moves. `myData` is a file, which is compared apart. `node` repeats the others.
LEFT_OUT = {"node", "now", "myData", "packPreview", "draftPreview"}
NO_LIMITS = {"TABLEE_MAX_COST": 10**9, "TABLEE_MAX_TOKENS": 10**6, "TABLEE_MAX_COMPARISONS": 10**9}
SHEET = "world,question,answer,wrong 1,wrong 2\n" + "".join(
    f"{world},What is {number} + 1?,{number + 1},{number},{number + 2}\n"
    for number, world in enumerate(["Moon", "Sea", "Sun", "Ice", "Sand", "Wood", "Sky", "umbrella"])
)


def selection(field):
    named = get_named_type(schema.query_type.fields[field].type)
    return "" if is_leaf_type(named) else everything(named.name, frozenset({"now"}))


def queries(matches, mayage, room, cup):
    """Between them, every field of Query with all that lies below it."""
    pool = "pool: LABYRINTH"
    arguments = {
        "game": [f'id: "{match.id}"' for match in matches],
        "labyrinthReview": [f'gameId: "{matches[0].id}"'],
        "lostSeat": [f'gameId: "{matches[0].id}"'],
        "hostReport": [f'gameId: "{mayage.id}"'],
        "invitation": [f'code: "{mayage.invite_code}"'],
        "games": ["first: 2"],
        "gameFeed": ["first: 2"],
        "player": [f'id: "{room.teacher.id}"'],
        "pack": ['key: "en"'],
        "sharedPack": ['code: "none"'],
        "class": [f'id: "{room.class_id}"'],
        "pupilNames": ['pupils: ["Léa Martin", "Léa Moreau"]'],
        "lesson": [f'id: "{room.id}"'],
        "lessons": [f'classId: "{room.class_id}", first: 1'],
        "lessonInvitation": [f'inviteCode: "{room.code}"'],
        "tournament": [f'id: "{cup.id}"'],
        "tournamentInvitation": [f'inviteCode: "{cup.code}"'],
        "sitePage": ['name: "privacy", language: FR'],
        **{field: [pool] for field in ("leaderboard", "standing", "ratingHistory", "seasons")},
    }
    return [
        f"{{ {field}{f'({given})' if given else ''} {selection(field)} }}"
        for field in schema.query_type.fields
        if field not in LEFT_OUT
        for given in arguments.get(field, [""])
    ]


async def answers(http, player, documents, ended):
    told = [await player.data(document) for document in documents]
    headers = {"Authorization": f"Bearer {player.token}"}
    for match in ended:
        log = await http.get(f"{player.server.address}games/{match.id}/log.ndjson", headers=headers)
        told.append([json.loads(line) for line in log.raise_for_status().text.splitlines()])
    own = (await player.data("{ myData { base64 } }"))["myData"]["base64"]
    return [*told, json.loads(base64.b64decode(own))]


@pytest.mark.lengthy
async def test_the_server_that_played_and_one_that_reads_the_log_answer_alike(
    http, own_urls, tmp_path
):
    with Server(**own_urls, **NO_LIMITS, PYTHONHASHSEED=1) as first:
        room = await Classroom.created(http, first, size=2)
        ann, others = room.teacher, await guests(http, [first], 3)
        for player in others:
            await register(player)
        (device,) = await room.start("Anouk Basile", rules=MAYAGE)
        await (await room.mayage(device)).umbrella_card()
        await room.do("endLesson")
        cup = await Hosted.started(ann, *others[:2])
        await cup.play_round()
        await cup.until(status="FINISHED")
        pack = await mayage_match.upload(ann, SHEET, name="Sums")
        assert pack["__typename"] != "Refusal", pack
        rated = await rated_game(ann, *others)
        # The usual minute could run out between the two servers' answers.
        expert = await Match.started(ann, *others, rules={"expert": True}, turnSeconds=3600)
        await expert.play(6)
        ended = await mayage_match.Match.started(ann, others[0])
        await ended.play_to_the_end()
        running = await mayage_match.Match.started(ann, *others)
        await running.umbrella_card()
        documents = queries([rated, expert, ended, running], ended, room, cup)

        with Server(**own_urls, **NO_LIMITS, PYTHONHASHSEED=2) as second:
            warm = await answers(http, ann, documents, [rated, ended])
            cold = await answers(http, ann.through(second), documents, [rated, ended])

    for subject, one, other in zip([*documents, "log", "log", "myData"], warm, cold, strict=True):
        assert one == other, subject[:40]

    exports = []
    for seed in (1, 2):
        await tablee(
            "export", "--format=csv", "--out", tmp_path / f"{seed}", **own_urls, PYTHONHASHSEED=seed
        )
        files = (tmp_path / f"{seed}").rglob("*.csv")
        exports.append(
            {file.relative_to(tmp_path / f"{seed}"): file.read_bytes() for file in files}
        )
    assert exports[0]
    assert exports[0] == exports[1]
    assert "Faults: 0" in await tablee("verify", **own_urls, PYTHONHASHSEED=3)
