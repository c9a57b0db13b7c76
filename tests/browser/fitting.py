"""Checks that a game in play fits on every screen, in both languages."""

# A tight screen for each arrangement in styles/table-layout.css.
SCREENS = [(320, 568), (568, 320), (768, 1024), (1024, 560), (1024, 768), (1250, 700)]

_PROBLEMS = """() => {
    const problems = [];
    const tell = (what, element) => problems.push(`${what}: ${element.outerHTML.slice(0, 70)}`);
    const shown = (selector) => [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility({ visibilityProperty: true }),
    );
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) problems.push("the page scrolls");

    const top = shown(".menu-backdrop.open .menu, dialog")[0];
    const layers = top ? [top] : shown(".table > :not(.stage), .table:not(.covered) > .stage");
    for (const each of [...layers, ...shown(".overlay > *, .seat")]) {
        const box = each.getBoundingClientRect();
        if (box.top < 0 || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight)
            tell("off the screen", each);
    }
    for (const each of top ? [top] : shown(".overlay > *, .holdings")) {
        if (each.scrollWidth > each.clientWidth + 1) tell("too wide", each);
        if (!each.matches(".holdings") && each.scrollHeight > each.clientHeight + 1)
            tell("scrolls", each);
    }
    for (const each of shown(".tool > svg:not(.corner)")) {
        if (each.clientWidth > each.parentNode.clientWidth) tell("wider than its button", each);
    }
    for (const each of shown(".tool > b")) {
        const line = parseFloat(getComputedStyle(each).fontSize);
        if (each.clientHeight < line) tell("cut short", each);
    }
    for (const each of shown("button, a, input")) {
        if (!layers.some((layer) => layer.contains(each))) continue;
        const { x, y, width, height } = each.getBoundingClientRect();
        if (!each.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
            tell("covered", each);
        if (Math.min(width, height) < 35) tell("too small", each);
    }
    const board = document.querySelector(".table:not(.covered) .board")?.getBoundingClientRect();
    if (board && Math.min(board.width, board.height) < 0.78 * Math.min(innerWidth, innerHeight))
        problems.push(`a board of ${board.width} by ${board.height}`);
    return problems;
}"""
_IN_BOTH_LANGUAGES = f"""async () => {{
    const problems = [];
    for (let language = 0; language < 2; language++) {{
        problems.push(...({_PROBLEMS})());
        await document.querySelector(".top button").click(); // the redraw is a microtask
    }}
    return problems;
}}"""


async def assert_fits(visitor, phase):
    page, problems = visitor.page, []
    size = page.viewport_size
    for width, height in SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        problems += [(width, height, found) for found in await problems_on(page, phase)]
    await page.set_viewport_size(size)
    assert problems == [], problems


async def problems_on(page, phase):
    return [f"{phase}: {problem}" for problem in await page.evaluate(_IN_BOTH_LANGUAGES)]
