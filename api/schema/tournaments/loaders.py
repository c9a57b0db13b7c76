"""What one execution loads for its tournaments, in batches."""

from strawberry.dataloader import DataLoader

from api.context import Info
from api.schema.play.game import Game
from domain.actors import PlayerId
from domain.tournament.state import PairedTable
from services.play.views import GameView
from services.tournaments.views import TournamentView
from services.wiring import Services


class Loaders:
    def __init__(self, services: Services) -> None:
        self._games = services.play.games
        self.names = DataLoader(services.tournaments.names.of_tournaments, cache=False)
        self.nicknames = DataLoader(services.tournaments.names.of_entrants, cache=False)
        self.games = DataLoader(self._views, cache=False)

    async def _views(self, wanted: list[tuple[str, PlayerId | None]]) -> list[GameView | None]:
        found: dict[tuple[str, PlayerId | None], GameView] = {}
        for player in {player for _, player in wanted}:
            game_ids = list({game_id for game_id, viewer in wanted if viewer == player})
            found |= {(it.game_id, player): it for it in await self._games.views(game_ids, player)}
        return list(map(found.get, wanted))


async def game_at(info: Info, view: TournamentView, table: PairedTable | None) -> Game | None:
    return await _game(info, table, view.viewer_of_games) if view.sees_games else None


async def own_game(info: Info, view: TournamentView) -> Game | None:
    entrant = view.own_entrant
    if entrant is None or entrant.table is None:
        return None
    game = await _game(info, view.snapshot.state.tables[entrant.table], entrant.player)
    return None if game is None or game.view.table.has_ended else game


async def _game(info: Info, table: PairedTable | None, player: PlayerId | None) -> Game | None:
    found = table and await info.context.scoped(Loaders).games.load((table.game_id, player))
    return Game(view=found) if found else None
