"""Which games concern each player who has a subscription of their own open."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from domain.actors import PlayerId
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from projections.game_list import GameChange, GameList
from services.runtime.live_values import Follower, LiveValues

# A game may begin and end between two reads, so each also gives the games that changed recently.
RECENT = timedelta(minutes=2)
BACKSTOP_SECONDS = 30.0


class TheirGames(NamedTuple):
    changed_at: dict[str, datetime]  # of the unfinished and the recent, oldest game first
    unfinished: list[str]
    offers: list[str]  # the rematches that wait for them
    hidden_offers: list[str]  # by a block


class PlayerGames:
    def __init__(self, game_list: GameList, blocks: BlockStore, clock: DatabaseClock) -> None:
        self._game_list = game_list
        self._blocks = blocks
        self._clock = clock
        self._players: LiveValues[str, TheirGames] = LiveValues(
            self._read,
            backstop_seconds=BACKSTOP_SECONDS,
            is_volatile=lambda theirs: bool(theirs.offers or theirs.hidden_offers),  # for blocks
        )

    def follow(self, player: PlayerId) -> Follower[str, TheirGames]:
        return self._players.follow(player)

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        for change in changes:
            for player in change.players:
                self._players.mark_stale(player)

    def on_reset(self) -> None:
        self._players.mark_all_stale()

    async def _read(self, players: list[str]) -> dict[str, TheirGames]:
        """It takes the same few statements for any number of players."""
        found = {player: TheirGames({}, [], [], []) for player in players}
        for game in await self._game_list.current(players, self._clock.now() - RECENT):
            found[game.player].changed_at[game.game_id] = game.changed_at
            if game.is_unfinished:
                found[game.player].unfinished.append(game.game_id)
        rematches = await self._game_list.rematches_awaiting(players)
        blocked = await self._blocks.blocked_with_each({each.player for each in rematches})
        for player, game_id, members in sorted(rematches):
            theirs, is_allowed = found[player], blocked[player].isdisjoint(members)
            (theirs.offers if is_allowed else theirs.hidden_offers).append(game_id)
        return found
