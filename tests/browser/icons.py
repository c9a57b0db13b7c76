"""Draws the home screen's icons from icon.svg: `python -m tests.browser.icons`."""

import io
import shutil

from PIL import Image
from playwright.sync_api import sync_playwright

from api.web import STATIC
from tests.browser.visitors import CHROMIUM_FLAGS

SIZES = (180, 192, 512)  # the first is for iOS
# iOS paints a transparent background black, and Android may cut an icon down to a circle.
PAGE = '<body style="margin: 19vw; background: #ffd23f">{}'


def main():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "icon.svg").read_text()))
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(32).save(STATIC / f"icons/{size}.png", optimize=True)


if __name__ == "__main__":
    main()
