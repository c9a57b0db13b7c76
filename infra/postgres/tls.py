"""What a URL asks of TLS, where the driver alone would ask for less."""

import ssl

from infra.postgres.parameters import BadParameter

_NEED_TLS = (("channel_binding", "require"), ("requiressl", "1"), ("ssl", "true"), ("ssl", "1"))
_VERSIONS = {
    "TLSv1": ssl.TLSVersion.TLSv1,
    "TLSv1.1": ssl.TLSVersion.TLSv1_1,
    "TLSv1.2": ssl.TLSVersion.TLSv1_2,
    "TLSv1.3": ssl.TLSVersion.TLSv1_3,
}


def in_libpq_terms(given: dict[str, str]) -> dict[str, str]:
    """Other drivers have their own words for `sslmode`."""
    if given.get("sslaccept") == "strict":
        return {"sslrootcert": "system"} | given | {"sslmode": "verify-full"}
    if given.get("sslmode") == "no-verify":
        return given | {"sslmode": "require"}
    if given.get("ssl") in ("false", "0"):
        return {"sslmode": "disable"} | given
    return given


def with_implied_mode(given: dict[str, str]) -> dict[str, str]:
    if given.get("sslrootcert") == "system":
        given = {"sslmode": "verify-full"} | given
        if given["sslmode"] != "verify-full":
            raise BadParameter(
                "sslrootcert=system needs sslmode=verify-full,"
                " as anybody can get a certificate from a public authority."
            )
    for name, value in _NEED_TLS:
        if given.get(name) == value and given.get("sslmode") == "disable":
            raise BadParameter(f"{name}={value} needs TLS: remove sslmode=disable.")
        if given.get(name) == value and given.get("sslmode", "prefer") in ("allow", "prefer"):
            given = given | {"sslmode": "require"}
    if given.get("sslsni") == "0" and given.get("sslmode") == "verify-full":
        raise BadParameter(
            "sslsni=0 cannot be honoured with sslmode=verify-full,"
            " as Python checks only a name that it has sent: remove sslsni."
        )
    return given


def context_with_system_roots(given: dict[str, str]) -> ssl.SSLContext:
    """For `sslrootcert=system`, which the driver takes for a file's name. It reads files."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # It checks the chain and the name.
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    if "sslcrl" in given:
        context.load_verify_locations(given["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if "sslcert" in given:
        context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
    context.minimum_version = _version(given, "ssl_min_protocol_version", "TLSv1.2")
    context.maximum_version = _version(given, "ssl_max_protocol_version", "TLSv1.3")
    return context


def complete(context: ssl.SSLContext, given: dict[str, str]) -> None:
    """Adds what the driver leaves out of the context that it builds."""
    if "sslcrldir" in given:
        context.load_verify_locations(capath=given["sslcrldir"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if "sslkeylogfile" in given:
        context.keylog_filename = given["sslkeylogfile"]


def _version(given: dict[str, str], name: str, default: str) -> ssl.TLSVersion:
    try:
        return _VERSIONS[given.get(name, default)]
    except KeyError:
        raise BadParameter(f"{name} must be one of {', '.join(_VERSIONS)}.") from None
