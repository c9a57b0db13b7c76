"""The record of moderators' actions."""

from datetime import datetime
from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.common.players import Player, load_player
from infra.stores.moderation_record import Action, ActionKind, RecordedAction

publish_enum(
    ActionKind,
    "What a moderator, or the operator, did.",
    {
        ActionKind.DISMISS: "Closed a report without a sanction.",
        ActionKind.WARN: "Warned a player.",
        ActionKind.MUTE: "Muted a player.",
        ActionKind.UNMUTE: "Lifted a mute.",
        ActionKind.BAN: "Banned a player.",
        ActionKind.UNBAN: "Lifted a ban.",
        ActionKind.ABORT_GAME: "Aborted a game.",
        ActionKind.VOID_RATINGS: "Voided a game's ratings.",
        ActionKind.GRANT: "Made a player a moderator.",
        ActionKind.REVOKE: "Took that role away.",
    },
    name="ModerationActionKind",
)


@strawberry.type(description="An entry of the record, which no moderator can change.")
class ModerationAction:
    action: strawberry.Private[Action]
    id: strawberry.ID = described("Give it as `before` for the next page.")
    at: datetime = described("When.")
    kind: ActionKind = described("What was done.")
    reason: str = described("Why. Empty if none was needed or given.")
    game_id: strawberry.ID | None = described("The game that it concerns, if any.")
    until: datetime | None = described("When a timed mute or ban lapses.")

    @resolver
    async def moderator(self, info: Info) -> Player | None:
        """Who did it. Null for the operator."""
        return await load_player(info, self.action.moderator) if self.action.moderator else None

    @resolver
    async def player(self, info: Info) -> Player | None:
        """Whom it concerns. Null for an action on a game."""
        return await load_player(info, self.action.player) if self.action.player else None

    @classmethod
    def of(cls, recorded: RecordedAction) -> Self:
        action = recorded.action
        return cls(
            action=action,
            id=strawberry.ID(str(recorded.id)),
            at=recorded.at,
            kind=action.kind,
            reason=action.reason,
            game_id=strawberry.ID(action.game_id) if action.game_id else None,
            until=action.until,
        )
