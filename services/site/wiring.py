"""Builds the site."""

from infra.stores.site import SiteStore
from services.runtime.wiring import RuntimeServices
from services.site.state import Site


async def build_site(runtime: RuntimeServices) -> Site:
    site = Site(SiteStore(runtime.database), runtime.settings, runtime.bus, runtime.clock)
    await site.refresh()  # or a replica that starts during maintenance would let games start
    return site
