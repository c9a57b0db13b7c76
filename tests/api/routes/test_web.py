"""How the web client is served. tests/browser plays it."""

import io
import re
import shutil
import subprocess

import psutil
import pytest
import segno

from api.cli.serve import invitation
from api.server.listener import likeliest_first
from api.web import PAGES, STATIC
from api.web.bundle import read_bundle
from tests.support.servers import TABLEE, Server


async def test_each_address_of_the_client_gives_the_page_under_a_strict_policy(http, server):
    for path in PAGES:
        page = await http.get(server.address + re.sub(r"{.+?}", "x", path)[1:])

        assert page.status_code == 200, path
        assert page.headers["content-type"].startswith("text/html")
        assert page.headers["cache-control"] == "no-cache"
        assert (await http.head(page.url)).status_code == 200  # as an uptime monitor asks
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        host = page.url.netloc.decode()
        sources = set(re.findall(r"-src ([^;]+)", policy))
        assert sources == {"'none'", "'self'", f"'self' ws://{host} wss://{host}"}


async def test_a_host_that_a_policy_cannot_name_is_left_out_of_it(http, server):
    for host in ("[::1]:8000", "school_server"):
        page = await http.get(server.address, headers={"Host": host})

        assert page.headers["content-security-policy"].endswith("connect-src 'self'")


async def test_every_file_that_the_page_names_is_served_compressed_and_for_keeps(http, server):
    page = await http.get(server.address)
    named = re.findall(r'(?:href|src)="/(static/\w+/(.+?))"', page.text)
    assert len(named) > 30
    files = read_bundle(STATIC).files

    for path, name in named:
        file = await http.get(server.address + path)

        assert file.content == files[name].content
        assert file.headers["content-encoding"] == "gzip"
        assert "immutable" in file.headers["cache-control"]


async def test_a_picture_opened_by_itself_is_under_the_policy_too(http, server):
    picture = await http.get(f"{server.address}static/any/icon.svg")

    assert "default-src 'none'" in picture.headers["content-security-policy"]


async def test_what_is_loaded_on_demand_is_served_but_not_named_by_the_page(http, server):
    page = await http.get(server.address)

    assert "/on-demand/" not in page.text
    assert (await http.get(f"{server.address}static/any/on-demand/charts.js")).status_code == 200


def test_no_shared_file_but_the_list_names_a_game():
    folders = [descriptor.parent for descriptor in STATIC.glob("*/descriptor.js")]
    names = re.compile("|".join(folder.name for folder in folders), re.IGNORECASE)
    shared = [
        path
        for path in STATIC.parent.rglob("*")
        if path.suffix in {".py", ".js", ".ts", ".css", ".svg", ".html"}
        and not any(map(path.is_relative_to, folders))
    ]

    assert [path.name for path in shared if names.search(path.read_text())] == ["games.js"]


async def test_a_file_asked_of_another_release_is_not_to_be_kept(http, server):
    plain = {"Accept-Encoding": "identity"}

    file = await http.get(f"{server.address}static/older/main.js", headers=plain)

    assert file.headers["cache-control"] == "no-store"
    assert "content-encoding" not in file.headers


@pytest.mark.parametrize("name", ["missing.js", "%2e%2e/__init__.py", "index.html"])
async def test_only_the_clients_own_files_are_served(http, server, name):
    assert (await http.get(f"{server.address}static/any/{name}")).status_code == 404


async def test_the_release_changes_with_any_file(http, server, tmp_path):
    copy = shutil.copytree(STATIC, tmp_path / "static")
    served = (await http.get(f"{server.address}static/release")).text
    assert read_bundle(copy).release == served

    with (copy / "art/pawns.svg").open("a") as art:
        art.write("\n")

    assert read_bundle(copy).release != served


async def test_a_qr_code_is_drawn_for_an_invitation_and_for_nothing_else(http, server):
    async def code_for(link):
        return await http.get(f"{server.address}static/qr.svg", params={"link": link})

    one, other = [await code_for(f"{server.address}join/{code}") for code in ("BCDF", "GHJK")]

    assert one.headers["content-type"].startswith("image/svg+xml")
    assert "<svg" in one.text
    assert one.text != other.text
    for link in ("", "any text", f"{server.address}join/{'B' * 5000}"):
        assert (await code_for(link)).status_code == 400


def test_lan_listens_on_every_interface_and_says_how_tablets_get_in(shared_urls):
    server = Server(**shared_urls)
    command = [TABLEE, "serve", "--lan", "--port", "0"]
    with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE) as process:
        try:
            ready, advice = process.stdout.readline(), process.stdout.readline()
            listening = psutil.Process(process.pid).net_connections()
        finally:
            process.terminate()

    assert ready.decode().startswith("Tablée is ready at http://127.0.0.1:")
    assert b"tablet" in advice
    assert [each.laddr.ip for each in listening if each.status == "LISTEN"] == ["0.0.0.0"]


def test_lan_and_host_contradict_each_other():
    refused = subprocess.run([TABLEE, "serve", "--lan", "--host", "::1"], capture_output=True)

    assert refused.returncode == 2
    assert b"--lan or --host" in refused.stderr


def test_tablets_are_shown_the_home_networks_address_first_with_its_qr_code():
    hosts = likeliest_first(["127.0.0.1", "169.254.3.4", "172.17.0.1", "192.168.1.20", "10.1.2.3"])
    code = io.StringIO()
    segno.make_qr("http://192.168.1.20:8000/").terminal(code, border=2)

    shown = invitation([f"http://{host}:8000/" for host in hosts])

    assert hosts == ["192.168.1.20", "10.1.2.3", "172.17.0.1", "169.254.3.4"]
    assert "open http://192.168.1.20:8000/" in shown
    assert code.getvalue() in shown
    assert "try http://10.1.2.3:8000/" in shown
