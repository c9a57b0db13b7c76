"""What the operator sets through the environment."""

import os
from collections.abc import Mapping
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct, field

from infra.errors import StartupError
from infra.settings.rates import Rate

CACHED_COMMANDS = 50_000
DAY = 24 * 60 * 60


class AddressRanges:
    def __init__(self, text: str = "") -> None:
        self.networks = [str(ip_network(part.strip())) for part in text.split(",") if text]


# Checked here, as a driver that misreads a URL quotes part of the password in its error.
_USER = r"[^@/?#\[\]]*@"
_HOST = r"(\[[^@/\]]+\]|[^@/?#\[\]:,]*)(:\d*)?"
_AFTER_SCHEME = rf"://({_USER})?{_HOST}(,{_HOST})*([/?][^@#]*)?$"
_ESCAPING = "with any @ / ? # [ ] in a name or password percent-encoded"

DatabaseUrl = Annotated[
    str,
    Meta(
        pattern=f"^postgres(ql)?{_AFTER_SCHEME}",
        description=f"like postgresql://user:password@host:5432/name, {_ESCAPING}",
    ),
]
RedisUrl = Annotated[
    str,
    Meta(
        pattern=f"^(rediss?|unix){_AFTER_SCHEME}",
        description=f"like redis://:password@host:6379, rediss://... or unix:///path, {_ESCAPING}",
    ),
]
Folder = Annotated[Path, Meta(description="the path of a folder")]
Seconds = Annotated[
    int, Meta(ge=1, le=3650 * DAY, description=f"a number of seconds from 1 to {3650 * DAY}")
]
SecondsOrOff = Annotated[
    int, Meta(ge=0, le=7 * DAY, description=f"a number of seconds up to {7 * DAY}, or 0 for off")
]
Pause = Annotated[float, Meta(ge=0, le=600, description="a number of seconds from 0 to 600")]
Patience = Annotated[
    float, Meta(ge=0.01, le=600, description="a number of seconds from 0.01 to 600")
]
Count = Annotated[int, Meta(ge=1, le=10**9, description="a whole number from 1 to 1000000000")]
Bytes = Annotated[int, Meta(ge=1, description="a whole number of bytes, from 1")]
Percent = Annotated[float, Meta(gt=0, le=100, description="a number above 0, up to 100")]
_ORIGIN = r"https?://[^\s/,]+"
Origins = Annotated[
    str,
    Meta(
        pattern=rf"^(\*|none|{_ORIGIN}(\s*,\s*{_ORIGIN})*)$",
        description="*, none, or origins between commas, like https://school.example",
    ),
]
Switch = Annotated[Literal["on", "off"], Meta(description="on or off")]
Hosts = Annotated[Literal["anybody", "moderators"], Meta(description="anybody or moderators")]
Factor = Annotated[float, Meta(ge=0, le=100, description="a number from 0 to 100")]
Networks = Annotated[
    AddressRanges, Meta(description="addresses or networks between commas, like 10.0.0.0/8,::1")
]
RateLimit = Annotated[
    Rate, Meta(description="a count, a slash and a time in s, m, h or d, like 30/1m or 500/10s")
]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"],
    Meta(description="debug, info, warning or error"),
]
LogFormat = Annotated[Literal["auto", "json", "console"], Meta(description="auto, json or console")]


def _default_data_dir() -> Path:
    # As root, Postgres runs as another user, who cannot enter root's home.
    return Path("/var/lib/tablee") if os.geteuid() == 0 else platformdirs.user_data_path("tablee")


def _default_cache_dir() -> Path:
    if os.geteuid() == 0:
        return Path("/var/cache/tablee")
    return platformdirs.user_cache_path("tablee")


class Settings(Struct, frozen=True, kw_only=True):
    """Each field's `name` is its environment variable. An empty URL asks for an embedded server."""

    database_url: DatabaseUrl = field(name="DATABASE_URL", default="")
    analytics_database_url: DatabaseUrl = field(name="TABLEE_ANALYTICS_DATABASE_URL", default="")
    redis_url: RedisUrl = field(name="REDIS_URL", default="")
    data_dir: Folder = field(name="TABLEE_DATA_DIR", default_factory=_default_data_dir)
    cache_dir: Folder = field(name="TABLEE_CACHE_DIR", default_factory=_default_cache_dir)
    token_seconds: Seconds = field(name="TABLEE_TOKEN_SECONDS", default=30 * DAY)
    stall_seconds: Seconds = field(name="TABLEE_STALL_SECONDS", default=10)
    init_seconds: Seconds = field(name="TABLEE_INIT_SECONDS", default=10)
    keep_alive_seconds: Seconds = field(name="TABLEE_KEEP_ALIVE_SECONDS", default=15)
    # Longer than a proxy keeps an idle connection, or a request can cross our closing of it.
    idle_seconds: Seconds = field(name="TABLEE_IDLE_SECONDS", default=125)
    body_seconds: Seconds = field(name="TABLEE_BODY_SECONDS", default=120)
    cors_origins: Origins = field(name="TABLEE_CORS_ORIGINS", default="*")
    # Holds a 2 MB sheet of cards, in base64.
    max_request_bytes: Count = field(name="TABLEE_MAX_REQUEST_BYTES", default=4 * 1024 * 1024)
    max_characters: Count = field(name="TABLEE_MAX_CHARACTERS", default=100_000)
    max_tokens: Count = field(name="TABLEE_MAX_TOKENS", default=3_000)
    max_values: Count = field(name="TABLEE_MAX_VALUES", default=1_000)
    max_depth: Count = field(name="TABLEE_MAX_DEPTH", default=20)
    max_aliases: Count = field(name="TABLEE_MAX_ALIASES", default=100)
    max_cost: Count = field(name="TABLEE_MAX_COST", default=200_000)
    max_comparisons: Count = field(name="TABLEE_MAX_COMPARISONS", default=20_000)
    max_operations: Count = field(name="TABLEE_MAX_OPERATIONS", default=256)
    max_connections: Count = field(name="TABLEE_MAX_CONNECTIONS", default=20_000)
    max_address_connections: Count = field(name="TABLEE_MAX_ADDRESS_CONNECTIONS", default=5_000)
    max_pending_bytes: Count = field(name="TABLEE_MAX_PENDING_BYTES", default=128 * 1024 * 1024)
    max_address_pending_bytes: Count = field(
        name="TABLEE_MAX_ADDRESS_PENDING_BYTES", default=32 * 1024 * 1024
    )
    max_answer_bytes: Count = field(name="TABLEE_MAX_ANSWER_BYTES", default=32 * 1024 * 1024)
    max_player_pack_bytes: Bytes = field(name="TABLEE_MAX_PLAYER_PACK_BYTES", default=250_000_000)
    max_in_flight: Count = field(name="TABLEE_MAX_IN_FLIGHT", default=4_000)
    cached_commands: Count = field(name="TABLEE_CACHED_COMMANDS", default=CACHED_COMMANDS)
    busy_seconds: Patience = field(name="TABLEE_BUSY_SECONDS", default=1.0)
    drain_seconds: Pause = field(name="TABLEE_DRAIN_SECONDS", default=0.0)
    share_percent: Percent = field(name="TABLEE_SHARE_PERCENT", default=10.0)
    rate_limits: Switch = field(name="TABLEE_RATE_LIMITS", default="on")
    trusted_proxies: Networks = field(name="TABLEE_TRUSTED_PROXIES", default_factory=AddressRanges)
    bot_pace: Factor = field(name="TABLEE_BOT_PACE", default=1.0)
    bot_offer_seconds: Seconds = field(name="TABLEE_BOT_OFFER_SECONDS", default=8)
    host_away_seconds: Seconds = field(name="TABLEE_HOST_AWAY_SECONDS", default=60)
    private: Switch = field(name="TABLEE_PRIVATE", default="off")
    public_tournaments: Hosts = field(name="TABLEE_PUBLIC_TOURNAMENTS", default="anybody")
    banned_address_seconds: SecondsOrOff = field(name="TABLEE_BANNED_ADDRESS_SECONDS", default=0)
    public_idle_seconds: Seconds = field(name="TABLEE_PUBLIC_IDLE_SECONDS", default=30 * 60)
    private_idle_seconds: Seconds = field(name="TABLEE_PRIVATE_IDLE_SECONDS", default=30 * DAY)
    typed_text_seconds: Seconds = field(name="TABLEE_TYPED_TEXT_SECONDS", default=30 * DAY)
    log_level: LogLevel = field(name="TABLEE_LOG_LEVEL", default="info")
    log_format: LogFormat = field(name="TABLEE_LOG_FORMAT", default="auto")

    # The rates for an address leave room for a school of 300, all starting at once.
    guests_per_address: RateLimit = field(name="TABLEE_GUESTS_PER_ADDRESS", default=Rate("1500/5m"))
    passwords_per_address: RateLimit = field(
        name="TABLEE_PASSWORDS_PER_ADDRESS", default=Rate("3000/5m")
    )
    wrong_passwords_per_login: RateLimit = field(
        name="TABLEE_WRONG_PASSWORDS_PER_LOGIN", default=Rate("10/5m")
    )
    wrong_codes_per_player: RateLimit = field(
        name="TABLEE_WRONG_CODES_PER_PLAYER", default=Rate("20/5m")
    )
    wrong_codes_per_address: RateLimit = field(
        name="TABLEE_WRONG_CODES_PER_ADDRESS", default=Rate("3000/5m")
    )
    tables_per_player: RateLimit = field(name="TABLEE_TABLES_PER_PLAYER", default=Rate("30/1m"))
    tables_per_address: RateLimit = field(name="TABLEE_TABLES_PER_ADDRESS", default=Rate("1500/1m"))
    commands_per_player: RateLimit = field(
        name="TABLEE_COMMANDS_PER_PLAYER", default=Rate("1200/1m")
    )
    commands_per_address: RateLimit = field(
        name="TABLEE_COMMANDS_PER_ADDRESS", default=Rate("30000/1m")
    )
    phrases_per_player: RateLimit = field(name="TABLEE_PHRASES_PER_PLAYER", default=Rate("15/1m"))
    reports_per_player: RateLimit = field(name="TABLEE_REPORTS_PER_PLAYER", default=Rate("10/1h"))
    reports_per_address: RateLimit = field(
        name="TABLEE_REPORTS_PER_ADDRESS", default=Rate("100/5m")
    )
    sheets_per_player: RateLimit = field(name="TABLEE_SHEETS_PER_PLAYER", default=Rate("20/1m"))
    sheets_per_address: RateLimit = field(name="TABLEE_SHEETS_PER_ADDRESS", default=Rate("120/1m"))
    changes_per_player: RateLimit = field(name="TABLEE_CHANGES_PER_PLAYER", default=Rate("60/1m"))
    changes_per_address: RateLimit = field(
        name="TABLEE_CHANGES_PER_ADDRESS", default=Rate("3000/1m")
    )
    my_data_per_player: RateLimit = field(name="TABLEE_MY_DATA_PER_PLAYER", default=Rate("5/1m"))
    my_data_per_address: RateLimit = field(
        name="TABLEE_MY_DATA_PER_ADDRESS", default=Rate("600/1m")
    )
    reviews_per_player: RateLimit = field(name="TABLEE_REVIEWS_PER_PLAYER", default=Rate("20/1m"))
    reviews_per_address: RateLimit = field(
        name="TABLEE_REVIEWS_PER_ADDRESS", default=Rate("600/1m")
    )
    logs_per_player: RateLimit = field(name="TABLEE_LOGS_PER_PLAYER", default=Rate("60/1m"))
    logs_per_address: RateLimit = field(name="TABLEE_LOGS_PER_ADDRESS", default=Rate("1200/1m"))
    qr_codes_per_address: RateLimit = field(
        name="TABLEE_QR_CODES_PER_ADDRESS", default=Rate("1200/1m")
    )
    pack_bytes_per_address: RateLimit = field(
        name="TABLEE_PACK_BYTES_PER_ADDRESS", default=Rate("250000000/1d")
    )
    guest_pack_bytes_per_address: RateLimit = field(
        name="TABLEE_GUEST_PACK_BYTES_PER_ADDRESS", default=Rate("100000000/1d")
    )


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    values = {}
    for setting in msgspec.structs.fields(Settings):
        if text := environment.get(setting.encode_name, "").strip():
            try:
                values[setting.name] = msgspec.convert(
                    text, setting.type, strict=False, dec_hook=_parse
                )
            except msgspec.ValidationError:
                # The value is not repeated, as a URL may hold a password.
                expected = setting.type.__metadata__[0].description
                raise StartupError(f"{setting.encode_name} must be {expected}.") from None
    return Settings(**values)


def _parse(wanted: type, text: str) -> Path | AddressRanges | Rate:
    if wanted is AddressRanges:
        return AddressRanges(text)
    if wanted is Rate:
        return Rate(text)
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (pathlib's raises on ~nobody)
