"""What the server makes of the client's files, and the home screen's app."""

import io
import json
import subprocess
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image

from api.web import STATIC
from api.web.bundle import read_bundle
from tests.browser.npm import require_node_modules


def test_a_served_script_is_its_source_without_comments_line_for_line():
    require_node_modules()
    scripts = {
        name: [(STATIC / name).read_text(), asset.content.decode()]
        for name, asset in read_bundle(STATIC).files.items()
        if name.endswith(".js")
    }
    scripts["altered"] = ["`a\n// b`", "`a\n`"]

    compare = ["node", Path(__file__).with_name("same_tokens.mjs")]
    differing = subprocess.check_output(compare, input=json.dumps(scripts), text=True)

    assert differing.split() == ["altered"]
    assert "@param" not in scripts["ui/dom.js"][1]


async def test_it_can_be_added_to_a_home_screen(visit, server, http):
    visitor = await visit(f"{server.address}me")
    devtools = await visitor.page.context.new_cdp_session(visitor.page)

    found = await devtools.send("Page.getAppManifest")

    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == server.address
    manifest = json.loads(found["data"])
    assert (manifest["name"], manifest["display"]) == ("Tablée", "standalone")
    icons = {icon["sizes"]: icon["src"] for icon in manifest["icons"]}
    icons["180x180"] = await visitor("[rel=apple-touch-icon]").get_attribute("href")
    assert icons.keys() == {"180x180", "192x192", "512x512"}
    for size, path in icons.items():
        served = await http.get(urljoin(found["url"], path))
        picture = Image.open(io.BytesIO(served.content))
        assert served.headers["content-type"] == "image/png"
        assert f"{picture.width}x{picture.height}" == size
        assert not picture.has_transparency_data  # iOS would paint it black
