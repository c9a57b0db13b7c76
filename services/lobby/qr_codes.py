"""An invitation's link, as a picture that a tablet can scan."""

import io

import segno

from services.runtime.concurrency import ConcurrencyLimit
from services.runtime.pacing import Pacer
from services.runtime.rate_limits import QR_CODES, Caller, RateLimiter

AT_ONCE, AT_ONCE_PER_ADDRESS = 8, 1


class QrCodes:
    """Anybody may ask, and one takes as long as many moves."""

    def __init__(self, limiter: RateLimiter, pacer: Pacer) -> None:
        self._limiter = limiter
        self._pacer = pacer
        self._slots = ConcurrencyLimit(AT_ONCE, AT_ONCE_PER_ADDRESS)

    async def svg(self, link: str, address: str) -> bytes:
        picture = io.BytesIO()
        await self._limiter.spend(QR_CODES, Caller(None, address))
        async with self._slots.taken_by(address), self._pacer.slice():
            segno.make_qr(link).save(picture, kind="svg", omitsize=True, light="white", border=3)
        return picture.getvalue()
