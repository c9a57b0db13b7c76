"""Who a request is from."""

from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class Addresses:
    """Finds the client behind trusted proxies, by the code that does so for the application."""

    def __init__(self, trusted_proxies: list[str]) -> None:
        self._trusted = ProxyHeadersMiddleware(_no_application, trusted_proxies).trusted_hosts

    def is_proxy(self, peer: str) -> bool:
        return peer in self._trusted

    def of(self, peer: str, forwarded_for: str) -> str:
        if forwarded_for and self.is_proxy(peer):
            host, _ = self._trusted.get_trusted_client_address(forwarded_for)
            return host or peer
        return peer


async def _no_application(*_: Any) -> None:
    pass
