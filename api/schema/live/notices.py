"""One stream for all that happens to the viewer."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver, subscription
from api.schema.common.guards import NOT_SIGNED_IN
from api.schema.play.game import Game
from api.schema.play.lookahead import subfield_names
from api.schema.tournaments.tournament import Tournament
from domain.refusals import Refusal
from services.live import notices
from services.live.notices import NoticeKind
from services.play.views import GameView
from services.runtime.errors import Refused
from services.runtime.merging import merged
from services.tournaments.notices import TournamentNotice

publish_enum(
    NoticeKind,
    "What has happened to the viewer.",
    {
        NoticeKind.MATCHED: "Quick match, a lesson or a tournament has seated them in this game.",
        NoticeKind.MY_TURN: "This game waits for them. Sent again at each version where it does.",
        NoticeKind.GAME_ENDED: "This game of theirs ended while the stream was open.",
        NoticeKind.REMOVED: "The host sent them away, or a bot got their seat for missed turns.",
        NoticeKind.REMATCH_OFFERED: "Somebody wants a rematch of this finished game.",
        NoticeKind.TOURNAMENT_BYE: "They have a bye in this tournament's round.",
        NoticeKind.TOURNAMENT_WAIT: "They wait for a round, a rival or the end of a penalty.",
        NoticeKind.TOURNAMENT_OUT: "The host removed them, or they stepped out by missing turns.",
        NoticeKind.TOURNAMENT_ENDED: "It finished or was cancelled while the stream was open.",
    },
)


_TOURNAMENTS = argument(
    "Adds the notices of the viewer's tournaments. As they have no game, select `gameIfAny`."
)
_NEEDS_GAME_IF_ANY = Refusal.invalid(
    "NOTICE_MAY_HAVE_NO_GAME", "With tournaments: true, select gameIfAny instead of game."
)


@strawberry.type(description="Something that has happened to the viewer.")
class Notice:
    identity: strawberry.Private[Hashable]
    kind: NoticeKind = described("What happened.")
    game_if_any: Game | None = described("`game`, or null in a notice about a tournament.")
    tournament: Tournament | None = described("Set if `kind` begins with TOURNAMENT.")

    @classmethod
    def of(cls, notice: notices.Notice | TournamentNotice) -> Self:
        kind, view = notice
        return cls(
            identity=(kind, view.identity),
            kind=kind,
            game_if_any=Game(view=view) if isinstance(view, GameView) else None,
            tournament=None if isinstance(view, GameView) else Tournament.of(view),
        )

    @resolver
    def game(self) -> Game:
        """The game that it concerns, as it then stood."""
        assert self.game_if_any is not None
        return self.game_if_any


@strawberry.type
class NoticeSubscriptions:
    @subscription
    async def my_updates(
        self, info: Info, tournaments: Annotated[bool, _TOURNAMENTS] = False
    ) -> AsyncGenerator[Notice, None]:
        """What happens to the viewer in all their games. It begins with what holds now, so there
        is nothing to resume. While it is open, the viewer is present in their games, in their
        arenas and in the queue.
        """
        viewer, services = await info.context.viewer(), info.context.services
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        source: AsyncGenerator[notices.Notice | TournamentNotice, None]
        if not tournaments:
            source = services.live.notices.of(viewer)
        elif "game" in subfield_names(info):
            raise Refused(_NEEDS_GAME_IF_ANY)
        else:
            source = merged(
                services.live.notices.of(viewer), services.tournaments.notices.of(viewer)
            )
        with services.tournaments.presence.keeping(None, viewer):
            async with aclosing(source):
                async for notice in source:
                    yield Notice.of(notice)
