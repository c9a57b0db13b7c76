"""Live updates."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, subscription
from api.schema.common.inputs import INVITE_CODE
from api.schema.common.presented import presented
from api.schema.play.game import GameUpdate

AFTER_TIME = argument(
    "The `at` of the event `afterVersion`, as it was given. If the log has another event there, or"
    " none, the answer is the error VERSION_CONFLICT."
)


@strawberry.type
class GameSubscriptions:
    @subscription
    async def game_updates(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, argument("The game.")],
        after_version: Annotated[int | None, argument("The last version already held.")] = None,
        invite_code: Annotated[str | None, INVITE_CODE] = None,
        after_time: Annotated[datetime | None, AFTER_TIME] = None,
    ) -> AsyncGenerator[GameUpdate, None]:
        """Every event after `afterVersion`, once and in order, then live ones. Without
        `afterVersion`, or when nothing has happened since, the first update is the game as it
        stands, with no events. One update may carry several commands' events, and always ends
        where a command does; a long catch-up comes in pages. The stream completes after the game's
        last event. An `afterVersion` beyond the log is an error. If the database loses moves that
        were sent, as in some failovers, it ends with the error VERSION_CONFLICT. Read the game
        again then.
        """
        viewer = await info.context.viewer()
        is_invited = await info.context.is_invited(game_id, invite_code)
        watching = info.context.services.live.watching
        updates = watching.updates(
            game_id, viewer, after_version, after_time, is_invited=is_invited
        )
        return presented(updates, GameUpdate.of)
