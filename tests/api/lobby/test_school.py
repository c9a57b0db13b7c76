"""A school behind one address, on default settings, sending what the web client sends."""

import asyncio
import secrets
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from websockets import ConnectionClosedError

from bench.tablee import documents as web
from infra.embedded import Redis
from tests.support.accounts import PASSWORD, call, new_login
from tests.support.clients import Client, eventually, http_client
from tests.support.clusters import own
from tests.support.servers import Server
from tests.support.tables import LABYRINTH, NEWS, quick_match

PUPILS, TABLE, ARRIVAL_SECONDS = 300, 4, 25
INVITATION = "query ($code: String!) { invitation(code: $code) { id } }"
LOBBY = f"subscription {{ lobbyUpdates(first: 8) {{ {web.web_constant('LISTING')} }} }}"
TICKET = "subscription { ticketUpdates { game { id } } }"
PRESENCE = f"subscription ($id: ID!) {{ tableUpdates(gameId: $id) {NEWS} }}"


class Pupil(Client):
    """Any limit that it meets fails the test.

    UNAVAILABLE says only that the test's machine is busy, and is retried, as by the web client.
    """

    async def request(self, query, **variables):
        async def answered():
            answer = await Client.request(self, query, **variables)
            return "UNAVAILABLE" not in str(answer) and answer

        return await eventually(answered)

    @asynccontextmanager
    async def socket(self):
        async def opened():
            try:
                return await held.enter_async_context(Client.socket(self))
            except ConnectionClosedError as closed:
                if "The database did not answer" not in str(closed):
                    raise

        async with AsyncExitStack() as held:
            yield await eventually(opened)

    async def follow(self, socket, query, until=lambda _value: True, **variables):
        """The subscription, and the first of its values that is awaited."""

        async def answered():
            operation = await socket.start(query, **variables)
            message = await operation.message()
            return "UNAVAILABLE" not in str(message) and (operation, message)

        operation, message = await eventually(answered)
        assert message["type"] == "next", message
        (value,) = message["payload"]["data"].values()
        while not until(value):
            value = await operation.next()
        return operation, value

    async def arrive(self, *, has_login):
        async with self.socket() as home_page:
            await self.follow(home_page, LOBBY)
            self.token = (await self.data(web.SIGN_IN))["result"]["token"]
        if has_login:
            login = new_login()
            await call(self, "register", login=login, password=PASSWORD)  # signing in proves it
            self.token = None
            mistyped = await call(self, "signIn", login=login, password=PASSWORD.upper())
            assert mistyped["code"] == "WRONG_CREDENTIALS"
            self.token = (await call(self, "signIn", login=login, password=PASSWORD))["token"]
        for mistyped in ("BBBBBBBB", "BBBBBBB"):
            assert await self.data(INVITATION, code=mistyped) == {"invitation": None}

    async def command(self, name, **fields):
        sent = fields | {"commandId": secrets.token_hex(16)}
        answer = (await self.data(web.command(name), input=sent))["result"]
        assert "code" not in answer, answer
        return answer

    async def read(self, game_id):
        return (await self.data(web.READ_TERMS, id=game_id))["result"]

    async def find_a_match(self):
        for _reload in range(2):
            assert "code" not in await quick_match(self)
        async with self.socket() as socket:
            _, ticket = await self.follow(socket, TICKET, until=lambda ticket: ticket["game"])
        return ticket["game"]["id"]

    async def play_a_turn(self, game_id):
        (color,) = (await self.read(game_id))["myColors"]
        await self.data(web.read_board("labyrinth"), id=game_id)
        async with self.socket() as socket:
            await self.follow(socket, PRESENCE, id=game_id)
            updates, _ = await self.follow(
                socket,
                web.game_updates("labyrinth"),
                lambda update: update["game"]["waitingFor"] == [color],
                id=game_id,
            )
            await self.command("insertTile", gameId=game_id, arrow="TOP_1", quarterTurns=0)
            state = (await updates.next())["game"]["state"]
            await self.command("movePawn", gameId=game_id, to=state["reachable"][0])
        return game_id


async def open_a_table(http, host, *friends):
    created = await host.command("createGame", rules=LABYRINTH, visibility="PRIVATE")
    game_id = created["game"]["id"]
    code = (await host.read(game_id))["inviteCode"]
    link = f"{host.server.address}join/{code}"
    picture = await http.get(f"{host.server.address}static/qr.svg", params={"link": link})
    assert picture.status_code in (200, 503)
    for friend in friends:
        assert (await friend.data(INVITATION, code=code))["invitation"]
        await friend.command("joinGame", gameId=game_id, inviteCode=code)
    await host.command("startGame", gameId=game_id)
    return game_id


async def four_pupils(server, number):
    await asyncio.sleep(number * ARRIVAL_SECONDS * TABLE / PUPILS)
    async with AsyncExitStack() as devices:
        browsers = [await devices.enter_async_context(http_client()) for _ in range(TABLE)]
        pupils = [Pupil(http, server) for http in browsers]
        await asyncio.gather(*(pupil.arrive(has_login=pupil is pupils[0]) for pupil in pupils))
        table = await open_a_table(browsers[0], *pupils) if number % 2 else None

        async def play(pupil):
            return await pupil.play_a_turn(table or await pupil.find_a_match())

        return await asyncio.gather(*map(play, pupils))


@pytest.mark.lengthy
async def test_300_pupils_start_within_30_seconds_and_all_play(database_url):
    defaults = {"TABLEE_RATE_LIMITS": "", "TABLEE_BOT_PACE": ""}
    with (
        own(Redis) as redis,  # where no other test has counted against this address
        Server(DATABASE_URL=database_url, REDIS_URL=redis.url, **defaults) as server,
    ):
        async with asyncio.TaskGroup() as school:
            groups = [school.create_task(four_pupils(server, n)) for n in range(PUPILS // TABLE)]

        assert sum(len(group.result()) for group in groups) == PUPILS
        assert "Traceback" not in server.log
