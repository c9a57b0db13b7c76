"""The client does without what Safari 15.0, Chrome 100 or Firefox 115 lacks."""

import json
import os
import subprocess

import pytest
from playwright.async_api import expect

from tests.browser.npm import NODE_MODULES, require_node_modules
from tests.browser.playing import labyrinth_turn, mayage_until

WITHOUT_NEWER_FEATURES = """
    delete AbortSignal.timeout;
    delete Array.prototype.at;
    delete Array.prototype.findLast;
    delete Object.hasOwn;
    delete HTMLDialogElement.prototype.showModal;
    delete HTMLDialogElement.prototype.close;
    delete window.structuredClone;
    delete Navigator.prototype.wakeLock;
"""
SPEECH_THAT_NEEDS_A_TAP = """
    localStorage["tablee.readAloud"] = "true";
    let isAllowed = false;
    window.spoken = [];
    speechSynthesis.speak = ({ text }) => {
        isAllowed ||= window.event?.type === "click";
        if (isAllowed) spoken.push(text);
    };
"""
TOO_NEW_SCRIPT = [
    "AbortSignal.timeout(1);",
    "[1].at(-1);",
    "JSON.parse('[]').findLast(Boolean);",
    "Object.hasOwn({}, 'key');",
    "structuredClone({});",
    "document.querySelector('dialog')?.showModal();",
    "document.createElement('p').checkVisibility();",
    "const { reason } = new AbortController().signal;",
    "/(?<=a)b/.test('ab');",
    "class Early { static {} }",
]
TOO_NEW_CSS = [
    "p:has(a) { color: red }",
    "p { height: 100dvh }",
    "p { width: 1cqw }",
    "p { user-select: none }",
    "p { & a { color: red } }",
    "@container (min-width: 1px) { p { color: red } }",
    "@keyframes turn { to { rotate: 1turn } }",
]


def lint(program, file_name, lines):
    """The report on `lines`, as if they were in that file of the client."""
    require_node_modules()
    formatter = "--format" if program == "eslint" else "--formatter"
    arguments = ["--stdin", "--stdin-filename", f"api/web/static/{file_name}", formatter, "json"]
    done = subprocess.run(
        [NODE_MODULES / ".bin" / program, *arguments],
        input="\n".join(lines),
        cwd=NODE_MODULES.parent,
        env=os.environ | {"TSESTREE_SINGLE_RUN": "false"},  # or it reads the file on disk
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    return json.loads(done.stdout or done.stderr)[0]


@pytest.mark.lengthy
def test_the_check_refuses_script_that_is_too_new():
    lines = [*TOO_NEW_SCRIPT, "export class Fine { #count = [[1]].flat().length; }"]

    found = lint("eslint", "main.js", lines)["messages"]

    assert {lines[each["line"] - 1] for each in found} == set(TOO_NEW_SCRIPT)


@pytest.mark.lengthy
def test_the_check_refuses_css_that_is_too_new():
    lines = [*TOO_NEW_CSS, ":is(p, a) { display: grid }"]

    found = lint("stylelint", "styles/base.css", lines)["warnings"]

    assert {lines[each["line"] - 1] for each in found} == set(TOO_NEW_CSS)


async def test_a_game_and_a_dialog_work_without_the_newer_features(visit, server):
    child = await visit(server.address, script=WITHOUT_NEWER_FEATURES)
    await child.choose("labyrinth", "Play a bot")
    await labyrinth_turn(child)

    opener = child.button("Say something")
    await opener.press("Enter")
    await expect(child("dialog")).to_be_in_viewport()
    for key in ["Tab"] * 4 + ["Shift+Tab"] * 4:
        await child.page.keyboard.press(key)
        await expect(child("dialog :focus")).to_have_count(1)
    await child.page.keyboard.press("Escape")

    await expect(child("dialog")).to_have_count(0)
    await expect(opener).to_be_focused()


async def test_cards_are_read_aloud_where_speech_must_begin_in_a_tap(visit, server):
    child = await visit(server.address, script=SPEECH_THAT_NEEDS_A_TAP)
    await child.choose("mayage", "Play a bot")

    await mayage_until(child, ".prompt")

    assert any(await child.page.evaluate("spoken"))
