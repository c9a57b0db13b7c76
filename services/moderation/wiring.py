"""Builds moderation."""

from infra.stores.players import PlayerStore
from services.moderation.actions import Moderation
from services.play.wiring import PlayServices
from services.runtime.wiring import RuntimeServices


def build_moderation(runtime: RuntimeServices, play: PlayServices) -> Moderation:
    return Moderation(PlayerStore(runtime.database), play.games, play.commands, play.committer)
