"""The packs that a player can play with: those that ship, and their own."""

from domain.actors import PlayerId
from services.packs.authoring import Authoring
from services.packs.links import PackLinks
from services.packs.listings import Listing, Summary
from services.packs.pictures.keeping import Pictures
from services.packs.shelf import Shelf
from services.packs.shipped import PACK_NAMES, shipped_pack
from services.play.materials import encode_material


class Packs:
    def __init__(
        self, shelf: Shelf, authoring: Authoring, pictures: Pictures, links: PackLinks
    ) -> None:
        self.shelf = shelf
        self.authoring = authoring
        self.pictures = pictures
        self.links = links
        self._shipped = {
            pack.id: Listing(pack.id, encode_material(pack)[0], Summary.of(pack))
            for pack in map(shipped_pack, PACK_NAMES)
        }

    async def listings(self, player: PlayerId | None) -> list[Listing]:
        return [*self._shipped.values(), *(await self.shelf.listings(player) if player else ())]

    async def listing(self, player: PlayerId | None, key: str) -> Listing | None:
        return self._shipped.get(key) or (await self.shelf.find(player, key) if player else None)
