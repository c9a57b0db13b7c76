"""What a token for an app may do."""

from collections.abc import Collection
from enum import StrEnum

from domain.refusals import Refusal

APP_TOKEN_PREFIX = "app."


class Scope(StrEnum):
    READ = "READ"
    PLAY = "PLAY"
    ORGANIZE = "ORGANIZE"
    TEACH = "TEACH"


def not_for_apps(asked: str) -> Refusal:
    return Refusal.not_allowed(
        "NOT_FOR_APPS", f"No token for an app may use {asked}. Sign in for that."
    )


def check_scope(granted: Collection[str], needed: Scope | None, asked: str) -> Refusal | None:
    """Any scope lets a token read, as it could not act otherwise."""
    if needed is None:
        return not_for_apps(asked)
    if needed is Scope.READ or needed in granted:
        return None
    return Refusal.not_allowed(
        "SCOPE_MISSING", f"This token lacks the scope {needed}, which {asked} needs. Make another."
    )
