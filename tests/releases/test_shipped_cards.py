"""The packs that ship have grown. A game keeps those it opened with, whichever server plays it."""

import pytest

from tests.releases.playing import Table
from tests.releases.programs import output_of
from tests.services.packs.entries import entries_of, series_of
from tests.support.servers import TABLEE, Server
from tests.support.tables import guests

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

ENGLISH = {"rules": {"mayage": {"pack": "en"}}, "visibility": "PRIVATE"}
CARDS = "{ state { ... on MayageState { playableCards { key } } } }"


async def playable_on(server, table):
    game = await table.host.through(server).game(table.id, CARDS)
    return {card["key"] for card in game["state"]["playableCards"]}


async def test_each_game_keeps_its_cards_on_both_servers_and_verifies(release, own_urls, http):
    in_series = {card.key for card in entries_of("en") if series_of(card)}
    with Server(command=[release.tablee], **own_urls) as old:
        ann, bob = await guests(http, [old], 2)
        before = await Table.started(ann, bob, **ENGLISH)
        await before.play(8)

        with Server(**own_urls) as new:
            after = await Table.started(ann.through(new), bob, **ENGLISH)
            for table in (before, after):
                for server in (old, new):
                    await table.through(lambda player, on=server: player.through(on)).play(15)
                await table.do(table.host, "endGame")

            kept, grown = await playable_on(new, before), await playable_on(new, after)
            assert kept == await playable_on(old, before) == grown - in_series
            assert grown == await playable_on(old, after) >= in_series
            for tablee in (TABLEE, release.tablee):
                assert "Checked 2 games" in output_of(tablee, "verify", **own_urls)
            assert "Traceback" not in old.log + new.log, old.log + new.log
