"""A real Chromium that can reach this machine and nothing else."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.classroom import ClassroomWithScreens
from tests.browser.visitors import CHROMIUM_FLAGS, Visitor
from tests.support.clients import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
async def chromium():
    program = shutil.which("chromium") or pytest.skip("Needs `chromium` on the PATH.")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS) as launched,
    ):
        yield launched


@pytest.fixture
async def browser(chromium):
    """A test's pages, with their storage and their cache, are gone before the next test."""
    yield chromium
    for context in chromium.contexts:
        await context.close()


@pytest.fixture
async def new_page(browser):
    """Opens a page with its own storage, as for another person. A script error fails the test."""
    errors = []

    async def open_page(**options):
        page = await browser.new_page(**options)
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    assert errors == []


@pytest.fixture
async def page(new_page):
    return await new_page()


@pytest.fixture
async def visit(browser):
    """Opens the web client for another person. An error in their console fails the test."""
    visitors = []

    async def arrive(address, **options):
        visitors.append(visitor := await Visitor.arriving(browser, address, **options))
        return visitor

    yield arrive
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
async def room(http, server):
    """A teacher and their class: Anouk, Basile, Cléo, Driss, Elsa and Farid."""
    return await ClassroomWithScreens.created(http, server, size=6)
