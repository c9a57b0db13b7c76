"""Builds the library of packs, and stores those that ship."""

from infra.stores.materials import MaterialStore
from infra.stores.players import PlayerStore
from services.packs.library import Packs
from services.packs.quota import PackQuota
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
    return Packs(MaterialStore(runtime.database), quota)
