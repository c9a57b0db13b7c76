"""Labyrinth's secrets: the order of the face-down tokens, and the experts' targets."""

from msgspec.structs import replace

from domain.colors import Color
from domain.game import Event, Viewer
from domain.labyrinth.events import TargetRevealed
from domain.labyrinth.maze import Maze, Quest


def view_play(play: Maze, party: Viewer, now: Maze) -> Maze:
    if now.over:
        return play
    quests = {owner: _view_quest(quest, owner, party, now) for owner, quest in play.quests.items()}
    return replace(play, quests=quests)


def view_event(event: Event, party: Viewer, now: Maze) -> Event:
    if isinstance(event, TargetRevealed) and not _may_know_target(event.owner, party, now):
        return replace(event, token=None)
    return event


def _view_quest(quest: Quest, owner: Color | None, party: Viewer, now: Maze) -> Quest:
    known = 1 if quest.top_is_turned_up and _may_know_target(owner, party, now) else 0
    return replace(quest, tokens=quest.tokens[:known] + (None,) * (len(quest.tokens) - known))


def _may_know_target(owner: Color | None, party: Viewer, now: Maze) -> bool:
    return now.over or owner is None or owner in party.colors
