"""A player's unfinished games, live, and in which of them it is their turn."""

from collections.abc import AsyncGenerator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from domain.actors import PlayerId
from domain.table.state import Status, Table
from services.live.player_games import PlayerGames, TheirGames
from services.play.games import MAX_GAMES_PER_PAGE
from services.play.milestones import last_milestone
from services.play.views import GameView
from services.runtime.live_values import Follower, when_available
from services.runtime.waiting import first_of
from services.streams.histories import Histories, LiveHistory
from services.streams.relay import Relay


class MyGamesUpdate(NamedTuple):
    games: tuple[GameView, ...] | None  # None if only the turns have changed
    my_turn_in: tuple[str, ...]


class MyGames:
    """Unlike `Notices`, it does not make the player present at their tables."""

    def __init__(self, histories: Histories[Table], relay: Relay, players: PlayerGames) -> None:
        self._histories = histories
        self._relay = relay
        self._players = players

    async def updates(self, player: PlayerId) -> AsyncGenerator[MyGamesUpdate, None]:
        sent_games, sent_turns = None, None
        with self._players.follow(player) as changes:
            theirs = await anext(changes)
            while True:
                games = await when_available(partial(self._read, player, theirs))
                listed = [(history, last_milestone(history)) for history in games]
                playing = [each for each in games if each.state.status is Status.PLAYING]
                with self._following(playing):
                    while not any(history.is_discarded for history in playing):
                        versions = {history: history.version for history in playing}
                        turns = tuple(each.stream_id for each in playing if _awaits(each, player))
                        if listed != sent_games:
                            yield MyGamesUpdate(tuple(GameView(g, player) for g in games), turns)
                        elif turns != sent_turns:
                            yield MyGamesUpdate(None, turns)
                        sent_games, sent_turns = listed, turns
                        await (_any_news(changes, versions) if playing else changes.wait())
                        if changes.is_behind:
                            theirs = await anext(changes)
                            break

    async def _read(self, player: PlayerId, theirs: TheirGames) -> list[LiveHistory[Table]]:
        newest = theirs.unfinished[::-1][:MAX_GAMES_PER_PAGE]
        histories = await self._histories.read_each(newest) if newest else []
        return [
            history
            for history in histories
            if history.steps and history.state.has_member(player) and not history.state.has_ended
        ]

    def _following(self, histories: list[LiveHistory[Table]]) -> ExitStack:
        stack = ExitStack()
        for history in histories:
            stack.enter_context(self._relay.following(history.stream_id))
        return stack


def _awaits(history: LiveHistory[Table], player: PlayerId) -> bool:
    table = history.state
    return any(color in table.waiting_for for color in table.colors_of(player))


async def _any_news(
    changes: Follower[str, TheirGames], versions: dict[LiveHistory[Table], int]
) -> None:
    await first_of(changes.wait(), *(it.wait_beyond(seen) for it, seen in versions.items()))
