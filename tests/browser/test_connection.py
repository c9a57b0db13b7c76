import asyncio
import json

from playwright.async_api import expect

from tests.browser.playing import OPEN_ARROW
from tests.support.clients import eventually
from tests.support.labyrinth_match import Match
from tests.support.servers import Server


async def test_a_move_goes_on_the_socket_and_if_that_drops_over_http_even_after_a_reload(
    visit, server, http
):
    player = await visit(server.address)
    player.expects_outage = True
    await player.choose("labyrinth", "Play a bot")
    await player(OPEN_ARROW).first.wait_for()
    sent, is_cut = [], True

    def drop_before_the_answer(socket):
        async def relay(message):
            if "insertTile" in message:
                sent.append(("socket", json.loads(message)["payload"]))
                if is_cut:
                    upstream.on_message(lambda _: None)
                    upstream.send(message)
                    return await socket.close(code=1012)
            return upstream.send(message)

        upstream = socket.connect_to_server()
        socket.on_message(relay)

    async def lose_the_answer(route):
        if "insertTile" in route.request.post_data:
            sent.append(("http", route.request.post_data_json))
            if is_cut:
                await route.fetch()
                return await route.abort()
        return await route.continue_()

    await player.page.route_web_socket("**/graphql", drop_before_the_answer)
    await player.page.route("**/graphql", lose_the_answer)
    await player.page.reload()
    await player(OPEN_ARROW).first.click()
    async with player.page.expect_event("requestfailed"):
        await player(".arrow.chosen").click()
    await player.sees("No connection")
    await player.page.goto("about:blank")
    before_the_reload, is_cut = len(sent), False
    await player.page.go_back()

    await player.press("Stay here")
    await expect(player("#announcer")).to_contain_text("is now at")
    api = await player.through_the_api(http, server)
    game = await api.game(player.game_id, "{ events { ... on TileInserted { color } } }")
    assert [transport for transport, _ in sent[:2]] == ["socket", "http"]
    assert len(sent) > before_the_reload
    assert len({request["variables"]["input"]["commandId"] for _, request in sent}) == 1
    assert game["events"].count({"color": "RED"}) == 1
    await expect(player(".notice, .offline")).to_have_count(0)


async def test_a_page_that_was_cut_off_resumes_from_its_version_and_hears_what_it_missed(
    visit, server, http
):
    player = await visit(server.address)
    await player.choose("labyrinth", "Play a bot")
    await player(OPEN_ARROW).first.wait_for()
    sockets, is_cut = [], False

    async def relay(socket):
        if is_cut:
            return await socket.close(code=1013)
        sockets.append(socket)
        return socket.connect_to_server()

    await player.page.route_web_socket("**/graphql", relay)
    await player.page.reload()
    await player(OPEN_ARROW).first.wait_for()
    is_cut = True
    await sockets[-1].close(code=1012)
    await player.sees("No connection")
    api = await player.through_the_api(http, server)
    await api.do("insertTile", gameId=player.game_id, arrow="LEFT_3")
    is_cut = False

    await player.button("Stay here").wait_for()
    await expect(player("#announcer p")).to_contain_text(["pushes row 4 to the right"])
    await expect(player("#announcer p")).to_have_count(1)


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_told(visit, server, ann, bob):
    match = await Match.started(ann, bob)
    watcher = await visit(server.address)
    waits = {"kind": 1, "gameUpdates": 1}

    def errors_for(request):
        word = next((word for word in waits if word in request and "$code" in request), None)
        return word and [
            {"extensions": {"code": "RATE_LIMITED", "retryAfterSeconds": waits.pop(word)}}
        ]

    async def over_http(route):
        errors = errors_for(route.request.post_data)
        await (route.fulfill(json={"errors": errors}) if errors else route.continue_())

    def over_the_socket(socket):
        def relay(message):
            if errors := errors_for(message):
                socket.send(json.dumps(json.loads(message) | {"type": "error", "payload": errors}))
            else:
                upstream.send(message)

        upstream = socket.connect_to_server()
        socket.on_message(relay)

    await watcher.page.route("**/graphql", over_http)
    await watcher.page.route_web_socket("**/graphql", over_the_socket)
    await watcher.page.goto(f"{server.address}games/{match.id}")

    await expect(watcher(".tile")).to_have_count(25)
    assert waits == {}

    waits["fixed"] = 3596  # the board's pictures, which are asked for after the first update
    await watcher.page.reload()
    await watcher.sees("Try again in 60 minutes")


async def test_a_token_is_renewed_before_it_lapses_and_an_upgrade_reloads_the_page(
    visit, shared_urls
):
    async def has_another_token():
        return (await player.session())["token"] != first["token"]

    with Server(**shared_urls, TABLEE_TOKEN_SECONDS=60) as server:
        player = await visit(server.address)
        await player.choose("mayage", "Play a bot")
        await player(".sea").wait_for()
        first = await player.session()
        await eventually(has_another_token)
        assert (await player.session())["player"] == first["player"]

        await player("body").evaluate("(body) => { body.dataset.release = 'older'; }")
        player.expects_outage = True
        async with player.page.expect_event("load"):
            await asyncio.to_thread(server.stop)
            await asyncio.to_thread(server.start)

        await expect(player("body")).not_to_have_attribute("data-release", "older")
        await expect(player(".sea")).to_be_visible()


async def test_a_page_gives_up_its_seat_when_another_tab_signs_out(visit, server, ann, bob):
    match = await Match.started(ann, bob)
    player = await visit(server.address)
    await player.signs_in_as(ann)
    await player.page.goto(f"{server.address}games/{match.id}")
    await player(OPEN_ARROW).first.wait_for()

    await player.page.evaluate("""() => {
        localStorage.removeItem("tablee.session");
        dispatchEvent(new StorageEvent("storage", { key: "tablee.session" }));
    }""")

    await expect(player(OPEN_ARROW)).to_have_count(0)
    await expect(player(".tile")).to_have_count(25)
