"""Why Redis cannot be used, in words that are safe to log."""

import structlog
from cachetools import TTLCache
from redis import exceptions
from redis.exceptions import RedisError

log = structlog.get_logger()

FAILURES = (RedisError, OSError)
FORGET_SECONDS = 300

# The client cuts Redis's own code off the text, and keeps it as the class of the error.
_CODES: list[tuple[type[Exception], str, str]] = [
    (exceptions.AuthenticationError, "AUTH", "check the user and the password in REDIS_URL"),
    (exceptions.NoPermissionError, "NOPERM", "give its user the ACL in docs/providers.md"),
    (exceptions.MovedError, "MOVED", "use a Redis that is not in cluster mode"),
    (exceptions.AskError, "ASK", "use a Redis that is not in cluster mode"),
    (exceptions.MasterDownError, "MASTERDOWN", "point REDIS_URL at the primary"),
    (exceptions.ClusterDownError, "CLUSTERDOWN", "use a Redis that is not in cluster mode"),
    (exceptions.ReadOnlyError, "READONLY", "point REDIS_URL at the primary"),
    (exceptions.OutOfMemoryError, "OOM", "raise maxmemory, or set maxmemory-policy allkeys-lru"),
    (exceptions.ResponseError, "ERR", "use Redis 7 or later, and see its log"),
]


def cause_of(error: BaseException) -> str:
    # Redis quotes the arguments of a command that it does not know, even those of AUTH.
    text = " ".join(str(error).partition(", with args")[0].split()).rstrip(".")
    code, _ = _classified(error)
    return f"{code} {text}".strip() or "no answer in time"


def advice_on(error: BaseException) -> str:
    _, advice = _classified(error)
    return advice


def _classified(error: BaseException) -> tuple[str, str]:
    known = ((code, advice) for kind, code, advice in _CODES if isinstance(error, kind))
    return next(known, ("", "start Redis, or check REDIS_URL"))


class FailureLog:
    """Logs each kind of failure once, for as long as it goes on."""

    def __init__(self, message: str) -> None:
        self._message = message
        self._going_on: TTLCache[str, bool] = TTLCache(len(_CODES) + 1, FORGET_SECONDS)

    def note(self, error: BaseException) -> None:
        code, advice = _classified(error)
        if code not in self._going_on:
            log.warning(self._message, cause=cause_of(error), advice=advice)
        self._going_on[code] = True

    def note_recovery(self) -> None:
        if self._going_on:
            log.info("Redis works again")
            self._going_on.clear()
