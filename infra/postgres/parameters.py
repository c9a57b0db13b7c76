"""The parameters that a database URL may have, by who acts on each.

One that is listed nowhere goes to the server as a setting, and the server refuses an unknown one.
"""

import re
from typing import NamedTuple


class BadParameter(ValueError):
    """The message names the parameter. It never quotes a value, which may be a secret."""


class Values(NamedTuple):
    pattern: str
    otherwise: str  # follows the parameter's name in the error


FOR_THE_DRIVER = frozenset(
    {
        *("user", "password", "passfile", "dbname", "database", "krbsrvname", "gsslib"),
        *("sslmode", "sslnegotiation", "sslrootcert", "sslcrl", "sslcert", "sslkey", "sslpassword"),
        *("ssl_min_protocol_version", "ssl_max_protocol_version"),
    }
)

_ANY = Values(".*", "")
_NUMBER = Values(r"\d{1,9}", "must be a whole number")
_BIT = Values("0|1", "must be 0 or 1")
_BOOLEAN = Values("true|false", "must be true or false")
_METHOD = "(password|md5|gss|sspi|scram-sha-256|oauth|none)"
_NO_OAUTH = Values("", "cannot be honoured, as the driver has no OAuth: use a password")
_NO_KEYS = Values("", "cannot be honoured, as the driver takes no SCRAM keys: give the password")

FOR_TABLEE = {
    "host": _ANY,
    "hostaddr": _ANY,
    "port": Values(r"[\d,]+", "must be a number, or one for each host"),
    "service": _ANY,
    "target_session_attrs": Values(
        "any|read-write|read-only|primary|standby|prefer-standby",
        "must be any, read-write, read-only, primary, standby or prefer-standby",
    ),
    "load_balance_hosts": Values("disable|random", "must be disable or random"),
    "connect_timeout": Values(r"-?\d{1,9}", "must be a whole number of seconds"),
    "keepalives": _NUMBER,
    "keepalives_idle": _NUMBER,
    "keepalives_interval": _NUMBER,
    "keepalives_count": _NUMBER,
    "tcp_user_timeout": _NUMBER,
    "fallback_application_name": _ANY,
    "channel_binding": Values("disable|prefer|require", "must be disable, prefer or require"),
    "require_auth": Values(
        f"{_METHOD}(,{_METHOD})*|!{_METHOD}(,!{_METHOD})*",
        "must list methods such as scram-sha-256, all with a ! or all without",
    ),
    "requirepeer": _ANY,
    "requiressl": _BIT,
    "sslsni": _BIT,
    "sslcrldir": _ANY,
    "sslkeylogfile": _ANY,
    "sslcompression": _BIT,  # No server that Tablée accepts would compress.
    "max_protocol_version": Values(r"3\.0|3\.2|latest", "must be 3.0, 3.2 or latest"),
    # Of these, only the values that ask for nothing more than the driver does.
    "min_protocol_version": Values(r"3\.0", "can only be 3.0, which is all that the driver speaks"),
    "gssencmode": Values(
        "disable|prefer",
        "can only be disable or prefer, as the driver cannot encrypt with GSSAPI:"
        " use sslmode=verify-full",
    ),
    "gssdelegation": Values("0", "can only be 0, as the driver cannot delegate credentials"),
    "sslcertmode": Values(
        "allow",
        "can only be allow, as the driver sends the certificate that it has whenever it is asked:"
        " give sslcert, or leave it out",
    ),
    "client_encoding": Values("(?i)utf-?8|unicode|auto", "can only be UTF8, which Tablée writes"),
    "replication": Values("(?i)0|off|no|false", "can only be off, as Tablée runs ordinary SQL"),
    "scram_client_key": _NO_KEYS,
    "scram_server_key": _NO_KEYS,
    "oauth_issuer": _NO_OAUTH,
    "oauth_client_id": _NO_OAUTH,
    "oauth_client_secret": _NO_OAUTH,
    "oauth_scope": _NO_OAUTH,
    # Not libpq's: from Prisma, node-postgres, and the labels in Supabase's URLs.
    "pgbouncer": _BOOLEAN,
    "schema": _ANY,
    "statement_cache_size": _NUMBER,
    "ssl": Values("true|false|1|0", "must be true or false"),
    "sslaccept": Values("strict|accept_invalid_certs", "must be strict or accept_invalid_certs"),
    "sslidentity": Values(
        "", "cannot be honoured, as the driver reads no PKCS #12: give sslcert and sslkey in PEM"
    ),
    "uselibpqcompat": _BOOLEAN,
    "supa": _ANY,
    "workaround": _ANY,
}

# They tune Prisma's own pool, and none bears on security.
IGNORED = frozenset(
    {
        *("connection_limit", "pool_timeout", "socket_timeout"),
        *("max_connection_lifetime", "max_idle_connection_lifetime"),
    }
)

VARIABLES = {
    "PGHOST": "host",
    "PGPORT": "port",
    "PGPASSWORD": "password",
    "PGCONNECT_TIMEOUT": "connect_timeout",
    "PGREQUIREAUTH": "require_auth",
    "PGREQUIREPEER": "requirepeer",
}
# Not for a Unix socket, so that what is set for a provider does not stop the embedded server.
TCP_VARIABLES = {
    "PGCHANNELBINDING": "channel_binding",
    "PGGSSENCMODE": "gssencmode",
    "PGREQUIRESSL": "requiressl",
    "PGSSLMODE": "sslmode",
    "PGSSLROOTCERT": "sslrootcert",
    "PGSSLCRL": "sslcrl",
    "PGSSLCRLDIR": "sslcrldir",
    "PGSSLCERT": "sslcert",
    "PGSSLKEY": "sslkey",
    "PGSSLCERTMODE": "sslcertmode",
    "PGSSLSNI": "sslsni",
    "PGSSLMINPROTOCOLVERSION": "ssl_min_protocol_version",
    "PGSSLMAXPROTOCOLVERSION": "ssl_max_protocol_version",
}


def check(parameters: dict[str, str]) -> None:
    for name, value in parameters.items():
        if (values := FOR_TABLEE.get(name)) and not re.fullmatch(values.pattern, value):
            raise BadParameter(f"{name} {values.otherwise}.")


def is_server_setting(name: str) -> bool:
    return name not in FOR_THE_DRIVER and name not in FOR_TABLEE and name not in IGNORED
