"""Builds the library of packs, and stores those that ship."""

from infra.stores.installation import installation_key
from infra.stores.materials import MaterialStore
from infra.stores.pictures import PictureStore
from infra.stores.players import PlayerStore
from services.packs.authoring import Authoring
from services.packs.library import Packs
from services.packs.links import PackLinks
from services.packs.pictures.addresses import Addresses
from services.packs.pictures.keeping import Pictures
from services.packs.quota import PackQuota
from services.packs.shelf import Shelf
from services.packs.shipped import PACK_NAMES, shipped_pack
from services.play.wiring import PlayServices
from services.runtime.wiring import RuntimeServices


async def build_packs(runtime: RuntimeServices, play: PlayServices) -> Packs:
    await play.materials.install({name: shipped_pack(name) for name in PACK_NAMES})
    quota = PackQuota(
        runtime.settings.max_player_pack_bytes,
        PlayerStore(runtime.database),
        runtime.limiter,
        runtime.clock,
    )
    key, materials = await installation_key(runtime.database), MaterialStore(runtime.database)
    shelf = Shelf(materials, quota, key)
    pictures = Pictures(PictureStore(runtime.database), quota, Addresses(key))
    links = PackLinks(materials, shelf, pictures, runtime.limiter)
    return Packs(shelf, Authoring(shelf, pictures), pictures, links)
