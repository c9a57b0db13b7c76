"""Finding games."""

from datetime import datetime
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.enums import SeatLoss, Status
from api.schema.common.inputs import INVITE_CODE
from api.schema.common.pages import AFTER, FIRST, PageInfo
from api.schema.common.players import Player, load_player
from api.schema.game_types import GameKind
from api.schema.play.game import Game
from api.schema.play.lookahead import detail_of_nodes
from projections import game_list
from services.runtime.ids import is_id


@strawberry.input(description="Which games to list. All the fields given must match.")
class GameFilter:
    kind: GameKind | None = described("Only games of this kind.", default=None)
    status: Status | None = described("Only games with this status.", default=None)
    player_id: strawberry.ID | None = described(
        "Only games that this player hosts or has a seat in.", default=None
    )
    joinable: bool | None = described(
        "Only games that a stranger can join, or only those that they cannot. Unless `playerId` is"
        " given, true leaves out the tables whose host has gone.",
        default=None,
    )


@strawberry.type(description="A game in a list.")
class GameEdge:
    cursor: str = described("Its place in the list.")
    node: Game = described("The game.")


@strawberry.type(description="A page of games.")
class GameConnection:
    edges: list[GameEdge] = described("The games, newest first.")
    page_info: PageInfo = described("How to get the next page.")


@strawberry.type
class GameQueries:
    @resolver
    def now(self, info: Info) -> datetime:
        """The server's clock, for showing a `deadline`."""
        return info.context.services.runtime.clock.now()

    @resolver
    async def game(
        self,
        info: Info,
        id: Annotated[strawberry.ID, argument("The game.")],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> Game | None:
        """Null if there is no such game, or it is private and the viewer is no member and gives no
        invite code.
        """
        context = info.context
        is_invited = await context.is_invited(id, invite_code)
        viewer = await context.viewer()
        view = await context.services.play.games.find(id, viewer, is_invited=is_invited)
        if view is None:
            return None
        context.services.live.absent_hosts.note_query(view, viewer)
        return Game(view=view)

    @resolver
    async def player(
        self, info: Info, id: Annotated[strawberry.ID, argument("The player.")]
    ) -> Player | None:
        """Null if there is no such player, or they have been erased."""
        player = await load_player(info, id) if is_id(id) else None
        return None if player is None or player.is_erased else player

    @resolver
    async def lost_seat(
        self, info: Info, game_id: Annotated[strawberry.ID, argument("The game.")]
    ) -> SeatLoss | None:
        """Why the viewer no longer has a seat in a game, even one that is now closed to them."""
        return await info.context.services.play.games.seat_loss(
            game_id, await info.context.viewer()
        )

    @resolver
    async def invitation(
        self,
        info: Info,
        code: Annotated[str, argument("In any case. Spaces and dashes are ignored.")],
    ) -> Game | None:
        """The game that an invite code opens."""
        games, viewer = info.context.services.play.games, await info.context.viewer()
        game_id = await info.context.opened_by(code)
        view = await games.find(game_id, viewer, is_invited=True) if game_id else None
        return Game(view=view) if view else None

    @resolver
    async def games(
        self,
        info: Info,
        filter: Annotated[GameFilter | None, argument("Narrows the list.")] = None,
        first: Annotated[int, FIRST] = 20,
        after: Annotated[str | None, AFTER] = None,
    ) -> GameConnection:
        """Public games and the viewer's own, newest first."""
        filter = filter or GameFilter()
        is_lobby = filter.joinable and filter.player_id is None
        wanted = game_list.GameFilter(
            kind=filter.kind and filter.kind.name,
            status=filter.status,
            member=filter.player_id,
            joinable=filter.joinable,
            excluded=info.context.services.lobby.open_tables.hidden if is_lobby else frozenset(),
        )
        viewer = await info.context.viewer()
        page = await info.context.services.play.games.page(
            viewer, wanted, first, after, detail_of_nodes(info)
        )
        edges = [
            GameEdge(cursor=cursor, node=Game(view=view)) for cursor, view in page.games.items()
        ]
        page_info = PageInfo.of(list(page.games), after, has_more=page.has_more)
        return GameConnection(edges=edges, page_info=page_info)
