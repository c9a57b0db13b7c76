"""Reads a database URL, with what a service file and the environment add to it."""

import configparser
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from infra.postgres import tls
from infra.postgres.parameters import (
    FOR_THE_DRIVER,
    TCP_VARIABLES,
    VARIABLES,
    BadParameter,
    check,
    is_server_setting,
)

DEFAULT_PORT = 5432


class Host(NamedTuple):
    name: str  # or a socket's folder; empty for the driver's default
    port: int
    address: str  # where to connect, if not to the name


@dataclass(frozen=True, repr=False)  # It holds the password.
class DatabaseUrl:
    hosts: list[Host]
    parameters: dict[str, str]

    @property
    def for_the_driver(self) -> str:
        """With no host, and no parameter that the driver would take for a server setting."""
        known = {name: value for name, value in self.parameters.items() if name in FOR_THE_DRIVER}
        return f"postgresql://?{urlencode(known)}"

    @property
    def server_settings(self) -> dict[str, str]:
        given = self.parameters
        settings = {"application_name": given.get("fallback_application_name", "tablee")}
        # PgBouncer refuses a search path, and `public` is in the default one.
        if "schema" in given and not (given["schema"] == "public" and self.is_pooled):
            settings["search_path"] = '"{}"'.format(given["schema"].replace('"', '""'))
        return settings | {name: value for name, value in given.items() if is_server_setting(name)}

    @property
    def is_pooled(self) -> bool:
        return self.parameters.get("pgbouncer") == "true"

    def connect_seconds(self, default: float) -> float | None:
        seconds = float(self.parameters.get("connect_timeout", default))
        return seconds if seconds > 0 else None


def parse(url: str, environment: Mapping[str, str] = os.environ) -> DatabaseUrl:
    """The URL comes first, then its service, then the environment. Raises `BadParameter`."""
    given = tls.in_libpq_terms(_written_in(url))
    if "service" in given:
        given = _of_service(given["service"], environment) | given
    given = _of_variables(VARIABLES, environment) | given
    check(given)
    hosts = _hosts(given)
    if not all(host.name.startswith("/") for host in hosts):
        given = tls.in_libpq_terms(_of_variables(TCP_VARIABLES, environment)) | given
        check(given)
    return DatabaseUrl(hosts, tls.with_implied_mode(given))


def _written_in(url: str) -> dict[str, str]:
    # Not urlsplit, which refuses a list of hosts that has an IPv6 address in it.
    location, _, query = url.partition("://")[2].partition("?")
    authority, _, database = location.partition("/")
    login, _, hosts = authority.rpartition("@")
    user, _, password = login.partition(":")
    try:
        given = dict(parse_qsl(query, strict_parsing=True))
    except ValueError:
        raise BadParameter("each parameter must be written name=value.") from None
    if "host" in given and hosts:  # as in Cloud SQL's URLs, where `localhost` only holds the place
        port = hosts.rpartition(":")[2]
        given = ({"port": port} if port.isdecimal() else {}) | given
    elif hosts:
        given["host"] = unquote(hosts)
    before_the_query = {"user": user, "password": password, "dbname": database}
    return given | {name: unquote(value) for name, value in before_the_query.items() if value}


def _of_service(name: str, environment: Mapping[str, str]) -> dict[str, str]:
    path = Path(environment.get("PGSERVICEFILE", "~/.pg_service.conf")).expanduser()
    services = configparser.ConfigParser(interpolation=None)
    try:
        services.read(path)
        return {key: value for key, value in services[name].items() if not is_server_setting(key)}
    except (configparser.Error, KeyError):
        raise BadParameter(f"service must name a well-formed section of {path}.") from None


def _of_variables(variables: dict[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for each, name in variables.items() if (value := environment.get(each))}


def _hosts(given: dict[str, str]) -> list[Host]:
    names = given.get("host", given.get("hostaddr", "")).split(",")
    addresses = given.get("hostaddr", "," * (len(names) - 1)).split(",")
    ports = given.get("port", "").split(",")
    if len(ports) == 1:
        ports *= len(names)
    if not len(names) == len(addresses) == len(ports):
        raise BadParameter("port and hostaddr must each have as many entries as there are hosts.")
    return [_host(*each) for each in zip(names, ports, addresses, strict=True)]


def _host(name: str, port: str, address: str) -> Host:
    """A port that follows the name comes before the parameter."""
    own_port = ""
    if name.startswith("["):
        name, _, own_port = name[1:].partition("]")
    elif name.startswith("/") or name.count(":") == 1:
        before, colon, after = name.rpartition(":")
        if colon and (after.isdecimal() or not after):  # Cloud SQL's folders have colons too
            name, own_port = before, after
    return Host(name or address, int(own_port.lstrip(":") or port or DEFAULT_PORT), address)
