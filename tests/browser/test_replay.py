"""A replay shows each step as it was then."""

from playwright.async_api import expect

from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match

STACKS = "{ state { ... on LabyrinthState { pawns { color stack { name } } } } }"


async def seated(host, guests, **options):
    match = await Match.seated(host, visibility="PRIVATE", **options)
    for nickname, guest in guests.items():
        joined = await guest.do(
            "joinGame", gameId=match.id, inviteCode=match.invite_code, nickname=nickname
        )
        match.players |= dict.fromkeys(joined["game"]["myColors"], guest)
    return match


async def watching(visit, server, player, match):
    watcher = await visit(server.address)
    await watcher.signs_in_as(player)
    await watcher.page.goto(f"{server.address}games/{match.id}/replay")
    return watcher


async def story_at(watcher, step):
    await watcher.page.get_by_role("slider").fill(str(step))
    await expect(watcher(".player h1")).to_contain_text(f"Replay{step} /")
    return await watcher(".story").inner_text()


async def test_a_childs_moves_are_hers_until_a_bot_takes_over(visit, server, ann, bob):
    match = await seated(ann, {"Zoé": bob}, botTakeover="EASY")
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id, firstColor="YELLOW")
    await match.play(2, to_win=False)
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=match.id)
    await ann.do("endGame", BRIEF_UPDATE, gameId=match.id)
    watcher = await watching(visit, server, ann, match)
    name = watcher(".seat.YELLOW .who b")

    for step in (1, 2):
        assert (await story_at(watcher, step)).startswith("Zoé")
        await expect(name).to_have_text("Zoé")
    assert "takes over" in await story_at(watcher, 3)
    await expect(name).not_to_have_text("Zoé")

    await watcher.press("Français")
    for width, height in [(320, 568), (568, 320)]:
        await watcher.page.set_viewport_size({"width": width, "height": height})
        for part in (".board", ".player > .row"):
            await expect(watcher(part)).to_be_in_viewport(ratio=0.99)


async def test_a_timeout_and_a_resignation_are_told_on_their_steps(visit, server, ann, bob):
    match = await seated(ann, {"Zoé": bob}, turnSeconds=1, rules={"expert": True})
    await ann.do("startGame", BRIEF_UPDATE, gameId=match.id, firstColor="YELLOW")

    async def has_timed_out():
        events = (await ann.game(match.id, "{ events { __typename } }"))["events"]
        return {"__typename": "TurnTimedOut"} in events

    await eventually(has_timed_out)
    await bob.send("leaveGame", BRIEF_UPDATE, gameId=match.id)
    watcher = await watching(visit, server, ann, match)
    last = await watcher.page.get_by_role("slider").get_attribute("max")

    assert "out of time" not in await story_at(watcher, 0)
    await expect(watcher(".seat.absent")).to_have_count(0)
    assert (await story_at(watcher, 1)).startswith("Zoé has run out of time. Zoé pushes")
    await expect(watcher(".target")).not_to_contain_text("Secret")
    assert "Zoé gives up" in await story_at(watcher, last)
    await expect(watcher(".seat.YELLOW.absent")).to_be_visible()
    await expect(watcher(".target")).to_have_count(0)

    await watcher.press("Results")
    for pawn in (await ann.game(match.id, STACKS))["state"]["pawns"]:
        shown = watcher(f".ending .{pawn['color']} .unfound")
        await expect(shown).to_have_count(len(pawn["stack"]))
        labels = await shown.evaluate_all("(all) => all.map((each) => each.ariaLabel)")
        assert labels == [f"Not found: {token['name']}" for token in pawn["stack"]]
