"""What keeps one person from spoiling tournaments for others."""

import base64

import pytest

from tests.api.accounts.test_admin import admin
from tests.support.accounts import call
from tests.support.tournaments import Hosted, places, with_login

NAMES = "{ name hasTypedName standings { edges { node { nickname } } } }"
UPDATES = f"subscription ($id: ID!) {{ tournamentUpdates(tournamentId: $id) {NAMES} }}"
SEATS = "{ seats { nickname } }"


def nicknames_in(tournament):
    return {edge["node"]["nickname"] for edge in tournament["standings"]["edges"]} - {None}


async def entered(host, **entrants):
    hosted = await Hosted.open(host, name="Ours")
    for nickname, entrant in entrants.items():
        await hosted.join(entrant, nickname=nickname)
    return hosted


async def test_no_nickname_passes_a_block(host, ann, bob, cleo):
    hosted = await entered(host, Annie=ann, Bobby=bob, Cléo=cleo)
    await call(ann, "blockPlayer", playerId=bob.id)
    await hosted.send("startTournament")
    everybody = {"Annie", "Bobby", "Cléo"}

    # The host is first, so that the others would be given an answer that was shared.
    for viewer, hidden in (host, None), (ann, "Bobby"), (bob, "Annie"), (cleo, None):
        async with viewer.socket() as socket:
            update = await (await socket.start(UPDATES, id=hosted.id)).next()
        sheet = (await hosted.read(viewer, "{ sheet { base64 } }"))["sheet"]["base64"]
        in_sheet = {it for it in everybody if it.encode() in base64.b64decode(sheet)}
        read = nicknames_in(await hosted.read(viewer, NAMES))
        assert nicknames_in(update) == read == in_sheet == everybody - {hidden}
    await hosted.send("endTournament")


async def test_a_seats_nickname_passes_no_block_to_a_spectator_or_a_rival(host, ann, bob, cleo):
    hosted = await entered(host, Annie=ann, Bobby=bob)
    await hosted.send("startTournament")
    game_id = await hosted.game_of(ann)
    await hosted.join(cleo)

    async def seen_by(viewer):
        return {seat["nickname"] for seat in (await viewer.game(game_id, SEATS))["seats"]}

    assert await seen_by(cleo) == {"Annie", "Bobby"}
    await call(cleo, "blockPlayer", playerId=ann.id)
    assert await seen_by(cleo) == {None, "Bobby"}
    assert await seen_by(bob) == {"Annie", "Bobby"}
    await call(ann, "blockPlayer", playerId=bob.id)
    assert (await seen_by(ann), await seen_by(bob)) == ({"Annie", None}, {None, "Bobby"})
    await hosted.send("endTournament")


async def test_the_typed_name_passes_no_block_with_the_host(host, ann, bob):
    hosted = await entered(host, Annie=ann, Bobby=bob)

    await call(ann, "blockPlayer", playerId=host.id)

    blocker, other = await hosted.read(ann, NAMES), await hosted.read(bob, NAMES)
    assert (blocker["name"] == "Ours", blocker["hasTypedName"]) == (False, False)
    assert (other["name"], other["hasTypedName"]) == ("Ours", True)
    await hosted.send("endTournament")


@pytest.mark.lengthy
async def test_a_banned_entrant_is_out_at_once_and_their_result_stands(host, server, ann, bob):
    waiting = await Hosted.open(host, ann, bob)
    arena = await Hosted.open(host, ann, format="ARENA")
    await arena.join(bob, nickname="Rude")
    await arena.send("startTournament")
    (match,) = await arena.matches()
    await match.play(4, to_win=False)

    await admin(server, "ban", bob.id)

    assert list(places(await waiting.read())) == [ann.id]
    standings = places(await arena.until(tablesPlaying=0))
    assert (standings[bob.id]["state"], standings[bob.id]["nickname"]) == ("REMOVED", None)
    assert standings[ann.id]["points"] == 12
    for hosted in waiting, arena:
        await hosted.send("endTournament")


async def test_one_host_cannot_fill_the_public_list(host, http, server):
    many = [await Hosted.open(host, visibility="PUBLIC") for _ in range(6)]
    later = await Hosted.open(await with_login(http, server), visibility="PUBLIC")

    listed = (await host.data("{ publicTournaments { id } }"))["publicTournaments"]

    assert listed.index({"id": later.id}) < listed.index({"id": many[-1].id})
    for hosted in *many, later:
        await hosted.send("endTournament")
