"""A Postgres as a provider runs it: on TCP, with TLS and passwords. All of it is on loopback."""

import os
import shutil
import subprocess
from urllib.parse import quote

import pytest

from infra.embedded import Postgres
from infra.settings import read_settings
from tests.deploy.programs import free_ports
from tests.support.servers import enterable_folder, environment_with, in_memory_if_roomy

PASSWORD = "hush/hush"
# SASLprep changes the first, and rejects the second, which Postgres then takes as it is.
ACCENTED = {"normalized": "e\u0301te\u0301\u00a0\u00adchaud", "raw": "e\u0301te\u0301\u0007"}
RULES = """
local   all all                   trust
host    all trusted   127.0.0.1/32 trust
host    all cleartext 127.0.0.1/32 password
hostssl all certified 127.0.0.1/32 cert
host    all all       127.0.0.1/32 scram-sha-256
"""
EC = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")


def openssl(*arguments, folder):
    program = shutil.which("openssl") or pytest.skip("Needs `openssl` on the PATH.")
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)


def certify(folder, name, subject, *options):
    """Writes name.crt and name.key."""
    files = ("-keyout", f"{name}.key", "-out", f"{name}.crt")
    openssl("req", "-x509", "-nodes", "-subj", f"/CN={subject}", *files, *options, folder=folder)


def make_certificates(folder):
    signed = (*EC, "-CA", "authority.crt", "-CAkey", "authority.key")
    named = ("-addext", "subjectAltName=DNS:localhost")
    certify(folder, "authority", "authority", *EC)
    certify(folder, "stranger", "localhost", *EC, *named)
    certify(folder, "server", "localhost", *signed, *named, "-sha384")
    certify(folder, "client", "certified", *signed)

    (folder / "revoked").mkdir()
    (folder / "index").touch()
    (folder / "ca.cnf").write_text("[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256")
    authority = ("ca", "-config", "ca.cnf", "-cert", "authority.crt", "-keyfile", "authority.key")
    openssl(*authority, "-revoke", "server.crt", folder=folder)
    openssl(*authority, "-gencrl", "-crldays", "1", "-out", "revoked/list.crl", folder=folder)
    openssl("rehash", "revoked", folder=folder)


class HostedPostgres(Postgres):
    def __init__(self, folder):
        super().__init__(read_settings(environment_with(TABLEE_DATA_DIR=folder / "data")))
        self.files = folder
        (self.port,) = free_ports(1)
        self.socket = self.socket.with_name(f".s.PGSQL.{self.port}")

    def _options(self):
        return [
            *super()._options(),
            *("--listen_addresses=127.0.0.1", f"--port={self.port}", "--ssl=on"),
            f"--hba_file={self.files}/rules",
            f"--ssl_cert_file={self.files}/server.crt",
            f"--ssl_key_file={self.files}/server.key",
            f"--ssl_ca_file={self.files}/authority.crt",
        ]

    def run(self, *statements):
        login = ("-h", self.socket.parent, "-p", str(self.port), "-U", "tablee", "postgres")
        commands = [f"--command={statement}" for statement in statements]
        subprocess.run([self.bin_dir / "psql", "-qX", *commands, *login], check=True)

    def url_with(self, query="", user="owner", password=PASSWORD, host="localhost", port=None):
        """In the query, {files} is the folder of the certificates."""
        login = f"{user}:{quote(password, safe='')}" if password else user
        query = query.format(files=self.files)
        return f"postgresql://{login}@{host}:{port or self.port}/hosted?{query}"


@pytest.fixture(scope="session")
def hosted():
    with enterable_folder(in_memory_if_roomy()) as folder:
        make_certificates(folder)
        (folder / "rules").write_text(RULES)
        server = HostedPostgres(folder)
        os.chown(folder / "server.key", server.account.uid, server.account.gid)
        passwords = dict.fromkeys(["owner", "trusted", "cleartext", "certified"], PASSWORD)
        try:
            server.start()
            server.run(
                *(
                    f"CREATE ROLE {user} LOGIN PASSWORD '{password}'"
                    for user, password in (passwords | ACCENTED).items()
                ),
                "CREATE DATABASE hosted OWNER owner",
                "CREATE DATABASE restored OWNER owner",
            )
            yield server
        finally:
            server.stop()


@pytest.fixture(autouse=True)
def no_settings_of_this_machine(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
