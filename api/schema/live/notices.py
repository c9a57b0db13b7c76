"""One stream for all that happens to the viewer."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, subscription
from api.schema.common.guards import NOT_SIGNED_IN
from api.schema.play.game import Game
from services.live.notices import NoticeKind
from services.runtime.errors import Refused

publish_enum(
    NoticeKind,
    "What has happened to the viewer.",
    {
        NoticeKind.MATCHED: "Quick match has seated them in this game.",
        NoticeKind.MY_TURN: "This game waits for them. Sent again at each version where it does.",
        NoticeKind.GAME_ENDED: "This game of theirs ended while the stream was open.",
        NoticeKind.REMOVED: "The host sent them away, or a bot got their seat for missed turns.",
        NoticeKind.REMATCH_OFFERED: "Somebody wants a rematch of this finished game.",
    },
)


@strawberry.type(description="Something that has happened to the viewer.")
class Notice:
    identity: strawberry.Private[Hashable]
    kind: NoticeKind = described("What happened.")
    game: Game = described("The game that it concerns, as it then stood.")


@strawberry.type
class NoticeSubscriptions:
    @subscription
    async def my_updates(self, info: Info) -> AsyncGenerator[Notice, None]:
        """What happens to the viewer in all their games. It begins with what holds now, so there
        is nothing to resume. While it is open, the viewer is present in their games and in the
        queue.
        """
        viewer = await info.context.viewer()
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        async with aclosing(info.context.services.live.notices.of(viewer)) as notices:
            async for kind, view in notices:
                yield Notice(identity=(kind, view.identity), kind=kind, game=Game(view=view))
