"""Common refusals, and the exception by which a query or a subscription gives one."""

from domain.refusals import Refusal, RefusalCode

NO_SUCH_GAME = Refusal(
    RefusalCode.NOT_FOUND,
    "NO_SUCH_GAME",
    "There is no such game. Check its id; a private one needs its invite code.",
)

SIGNED_OUT = Refusal(
    RefusalCode.NOT_SIGNED_IN, "SIGNED_OUT", "This token no longer works. Sign in again."
)

DATABASE_DOWN = Refusal(
    RefusalCode.UNAVAILABLE, "DATABASE_DOWN", "The database did not answer. Try again."
)

HISTORY_CHANGED = Refusal(
    RefusalCode.VERSION_CONFLICT,
    "MOVES_LOST",
    "The database has lost this game's last moves. Forget what you hold of it, and read it again.",
)


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


def require_between(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refused(Refusal.invalid("OUT_OF_RANGE", f"Set {name} from {least} to {most}."))
