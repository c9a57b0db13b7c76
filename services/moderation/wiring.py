"""Builds moderation."""

from services.moderation.actions import Moderation
from services.play.wiring import PlayServices


def build_moderation(play: PlayServices) -> Moderation:
    return Moderation(play.games, play.commands, play.committer)
