"""Rate limits and caps, on two replicas behind a proxy."""

import asyncio
import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack

import pytest
from msgspec.structs import astuple
from websockets import ConnectionClosed

from domain.table.commands import Join, Leave, Start
from infra.doctor.machine import check_settings
from infra.embedded import Redis
from infra.errors import StartupError
from infra.postgres import database as postgres
from infra.settings import read_settings
from infra.settings.rates import Rate
from services.runtime import rate_limits
from tests.support.accounts import PASSWORD, call, new_login, register
from tests.support.clients import Client, eventually, http_client
from tests.support.clusters import kill, own
from tests.support.commands import tablee
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.logs import new_id
from tests.support.servers import Server, create_database
from tests.support.stored_games import store, table_of

CLASS = 35
# Low, so that the tests reach them soon.
RATES = {
    "TABLEE_GUESTS_PER_ADDRESS": "50/1m",
    "TABLEE_PASSWORDS_PER_ADDRESS": "80/1m",
    "TABLEE_WRONG_CODES_PER_ADDRESS": "300/5m",
}
SETTINGS = read_settings(RATES)
WRONG_CODE = "BBBBBBBB"

# These only ever stand in a header. Each test has its own, so none inherits another's counts.
_addresses = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def limited(embedded):
    url = asyncio.run(create_database(embedded.database_url))
    return {
        "DATABASE_URL": url,
        "REDIS_URL": embedded.redis_url,
        "TABLEE_RATE_LIMITS": "on",
        **RATES,
    }


@pytest.fixture(scope="module")
def replicas(limited):
    servers = [Server(**limited, TABLEE_TRUSTED_PROXIES="127.0.0.0/8, ::1") for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor() as threads:
        yield list(threads.map(running.enter_context, servers))
        assert not any("Traceback" in server.log for server in servers)


@pytest.fixture
def visitor(http, replicas):
    http.headers["X-Forwarded-For"] = next(_addresses)
    return Client(http, replicas[0])


async def guest(visitor):
    return await visitor.through(visitor.server).sign_in()


async def new_guests(visitor, count):
    """How many were let in, of that many asked for."""
    sign_in = "mutation { signInAsGuest { __typename } }"
    answers = [(await visitor.data(sign_in))["signInAsGuest"] for _ in range(count)]
    return answers.count({"__typename": "SignedIn"})


def aliased(field, times):
    return "{" + " ".join(f"alias{number}: {field}" for number in range(times)) + "}"


def guesses(field, times):
    """Each with a wrong code of its own in place of CODE. One request's repeats are one guess."""
    fields = (f"alias{number}: {field.replace('CODE', f'B{number:07}')}" for number in range(times))
    return "{" + " ".join(fields) + "}"


def assert_says_how_long(refusal, rate):
    assert refusal["code"] == "RATE_LIMITED"
    assert 1 <= refusal["retryAfterSeconds"] <= rate.seconds
    assert f"the limit is {rate.count:,} in {rate.seconds} seconds" in refusal["message"]
    assert f"Wait {refusal['retryAfterSeconds']} seconds" in refusal["message"]


async def test_a_players_limit_is_shared_by_the_replicas_and_spares_their_neighbour(
    visitor, replicas
):
    ann, bob = await guest(visitor), await guest(visitor)

    for turn in range(SETTINGS.changes_per_player.count):
        assert "name" in await call(ann.through(replicas[turn % 2]), "drawName")

    for replica in replicas:
        assert_says_how_long(
            await call(ann.through(replica), "drawName"), SETTINGS.changes_per_player
        )
    assert "name" in await call(bob, "drawName")


async def test_an_addresss_limit_is_shared_and_follows_what_the_proxy_appended(
    visitor, http, replicas
):
    allowed = SETTINGS.guests_per_address.count
    assert await new_guests(visitor, allowed - 10) == allowed - 10
    assert await new_guests(visitor.through(replicas[1]), 20) == 10

    http.headers["X-Forwarded-For"] = f"{next(_addresses)}, {http.headers['X-Forwarded-For']}"
    assert_says_how_long(await call(visitor, "signInAsGuest"), SETTINGS.guests_per_address)
    http.headers["X-Forwarded-For"] = next(_addresses)
    assert await new_guests(visitor, 1) == 1


async def test_without_redis_a_replica_still_limits_and_it_trusts_no_proxy_unless_told(limited):
    with own(Redis) as redis, Server(**limited | {"REDIS_URL": redis.url}) as server:
        await kill(redis)
        async with http_client() as http:
            visitor, allowed = Client(http, server), SETTINGS.guests_per_address.count
            assert await new_guests(visitor, allowed + 5) == allowed

            http.headers["X-Forwarded-For"] = next(_addresses)
            assert_says_how_long(await call(visitor, "signInAsGuest"), SETTINGS.guests_per_address)


@pytest.mark.parametrize("value", ["*", "proxy", "10.0.0.1/8", "10.0.0.0/33", "10.0.0.1,", "1 2"])
def test_a_bad_list_of_proxies_is_refused_with_an_example(value):
    with pytest.raises(StartupError, match=r"TABLEE_TRUSTED_PROXIES must be .* like 10"):
        read_settings({"TABLEE_TRUSTED_PROXIES": value})


@pytest.mark.parametrize(
    "value", ["30", "30/m", "0/1m", "30/0s", "-1/1m", "1.5/1m", "30/1w", "off"]
)
def test_a_bad_rate_is_refused_with_an_example(value):
    with pytest.raises(StartupError, match=r"TABLEE_TABLES_PER_PLAYER must be .* like 30/1m"):
        read_settings({"TABLEE_TABLES_PER_PLAYER": value})


@pytest.mark.parametrize(("time", "seconds"), [("9s", 9), ("5m", 300), ("2h", 7200), ("1d", 86400)])
def test_a_rate_is_a_count_in_a_time(time, seconds):
    rate = read_settings({"TABLEE_TABLES_PER_PLAYER": f"7/{time}"}).tables_per_player

    assert (rate.count, rate.seconds) == (7, seconds)


def test_every_rate_setting_governs_one_limit():
    rates = [value for value in astuple(SETTINGS) if isinstance(value, Rate)]
    declared = [
        value for value in vars(rate_limits).values() if isinstance(value, rate_limits.RateLimit)
    ]

    read = [
        rate(SETTINGS) for each in declared for rate in (each.per_player, each.per_address) if rate
    ]

    assert Counter(read) == Counter(rates)


def test_the_doctor_knows_a_misspelled_rate():
    (finding,) = check_settings(SETTINGS, {"TABLEE_GUEST_PER_ADRESS": "9/1m"})

    assert "did you mean TABLEE_GUESTS_PER_ADDRESS?" in str(finding)


def test_an_ipv6_subscriber_is_one_household_and_so_is_a_mapped_ipv4_address():
    assert rate_limits.network_of("2001:db8::1") == rate_limits.network_of("2001:db8::ffff:2")
    assert rate_limits.network_of("2001:db8::1") != rate_limits.network_of("2001:db8:0:1::1")
    assert rate_limits.network_of("::ffff:192.0.2.1") == rate_limits.network_of("192.0.2.1")


async def test_guessing_a_password_is_throttled_alike_whether_or_not_the_login_exists(visitor):
    known, _ = await register(await guest(visitor))
    for login in (known, new_login()):
        guesses = [
            call(visitor, "signIn", login=login, password="not the password")
            for _ in range(SETTINGS.wrong_passwords_per_login.count + 2)
        ]
        codes = [answer["code"] for answer in await asyncio.gather(*guesses)]
        assert (codes.count("WRONG_CREDENTIALS"), codes.count("RATE_LIMITED")) == (10, 2)


async def test_tries_at_a_throttled_login_leave_the_address_its_passwords(visitor):
    known, _ = await register(await guest(visitor))
    guessed = new_login()

    for _ in range(SETTINGS.passwords_per_address.count):
        refused = await call(visitor, "signIn", login=guessed, password="not the password")

    assert_says_how_long(refused, SETTINGS.wrong_passwords_per_login)
    assert "token" in await call(visitor, "signIn", login=known, password=PASSWORD)


async def test_a_burst_of_right_codes_past_the_limit_leaves_nothing_counted(visitor):
    ann, bob = await guest(visitor), await guest(visitor)
    right = f'invitation(code: "{(await Match.seated(ann)).invite_code}") {{ id }}'

    await bob.request(aliased(right, 3 * SETTINGS.wrong_codes_per_player.count))

    assert (await bob.data(f"{{ {right} }}"))["invitation"]


async def test_wrong_invite_codes_are_throttled_on_every_field_and_right_ones_are_free(visitor):
    ann, bob = await guest(visitor), await guest(visitor)
    match = await Match.seated(ann, visibility="PRIVATE")
    allowed = SETTINGS.wrong_codes_per_player.count
    for _ in range(allowed + 1):
        assert await bob.game(match.id, "{ id }", inviteCode=match.invite_code)

    answer = await bob.request(guesses('invitation(code: "CODE") { id }', allowed + 3))

    assert len(answer["errors"]) == 3
    code = match.invite_code
    for field in (f'invitation(code: "{code}")', f'game(id: "{match.id}", inviteCode: "{code}")'):
        (error,) = (await bob.request(f"{{ {field} {{ id }} }}"))["errors"]
        assert_says_how_long(error | error["extensions"], SETTINGS.wrong_codes_per_player)
    joined = await call(bob, "joinGame", input={"gameId": match.id, "inviteCode": code})
    assert_says_how_long(joined, SETTINGS.wrong_codes_per_player)
    async with bob.socket() as socket:
        for field in ("gameUpdates", "tableUpdates"):
            opened = f'{field}(gameId: "{match.id}", inviteCode: "{code}")'
            operation = await socket.start(f"subscription {{ {opened} {{ __typename }} }}")
            assert await operation.error_code() == "RATE_LIMITED"


async def test_somebody_who_has_not_signed_in_is_throttled_by_address(visitor):
    guess = f'game(id: "{new_id()}", inviteCode: "CODE") {{ id }}'

    answers = [await visitor.request(guesses(guess, 76)) for _ in range(4)]

    assert [len(answer.get("errors", ())) for answer in answers] == [0, 0, 0, 4]


@pytest.mark.lengthy
async def test_a_class_behind_one_address_that_starts_all_at_once_meets_no_limit(
    visitor, http, replicas
):
    forwarded = {"X-Forwarded-For": http.headers["X-Forwarded-For"]}

    async def arrive(number, sockets):
        pupil = await visitor.through(replicas[number % 2]).sign_in()
        for _ in range(2):
            await sockets.enter_async_context(pupil.socket(additional_headers=forwarded))
        for _ in range(3):
            await pupil.data(f'{{ invitation(code: "{WRONG_CODE}") {{ id }} }}')
        assert "name" in await call(pupil, "drawName")
        await Match.seated(pupil)
        login, _ = await register(pupil)
        assert "token" in await call(pupil, "signIn", login=login, password=PASSWORD)
        return pupil

    async def play(table):
        match = await Match.started(*table, visibility="PRIVATE")
        for pupil in table:
            assert "phrase" in await call(pupil, "say", gameId=match.id, phrase="HELLO")
        assert len(await match.play(4)) == 4

    async with AsyncExitStack() as sockets:
        pupils = await asyncio.gather(*(arrive(number, sockets) for number in range(CLASS)))
        await asyncio.gather(*(play(pupils[at : at + 4]) for at in range(0, CLASS, 4)))


async def test_open_tables_are_capped_across_replicas_until_one_is_left(visitor, replicas):
    ann = await guest(visitor)
    tables = [
        await Match.seated(ann.through(replicas[number % 2]))
        for number in range(rate_limits.MAX_OPEN_TABLES)
    ]

    refused = await ann.send("createGame", BRIEF_UPDATE, rules={"labyrinth": {}})

    assert refused["code"] == "LIMIT_REACHED"
    await ann.through(replicas[1]).do("leaveGame", BRIEF_UPDATE, gameId=tables[0].id)
    await Match.seated(ann)


async def test_unfinished_games_are_capped_on_joining_and_on_creating(visitor):
    async def three_tables(host):
        return [await Match.seated(host, ann) for _ in range(3)]

    ann, *hosts = [await guest(visitor) for _ in range(1 + rate_limits.MAX_UNFINISHED_GAMES // 3)]
    (first, *_), *_ = await asyncio.gather(*map(three_tables, hosts))
    another = await Match.seated(hosts[0])

    refusals = [
        await ann.send("joinGame", BRIEF_UPDATE, gameId=another.id),
        await ann.send("createGame", BRIEF_UPDATE, rules={"labyrinth": {}}),
    ]

    assert [refused.get("code") for refused in refusals] == ["LIMIT_REACHED"] * 2
    await ann.do("leaveGame", BRIEF_UPDATE, gameId=first.id)
    await ann.do("joinGame", BRIEF_UPDATE, gameId=another.id)


@pytest.mark.lengthy
async def test_resigned_games_that_go_on_are_capped_too(visitor, limited):
    ann, bob = await guest(visitor), await guest(visitor)
    games = [table_of(bob.id) for _ in range(rate_limits.MAX_UNFINISHED_WITH_RESIGNED)]
    for game in games:
        game.do(bob.id, Join(extra_seat=True))
        game.do(ann.id, Join())
        game.do(bob.id, Start())
        game.do(ann.id, Leave())
    async with postgres.connect(limited["DATABASE_URL"]) as database:
        await store(database, *games)

    await tablee("rebuild", "game_list", **limited)  # which waits until all are listed

    refused = await ann.send("createGame", BRIEF_UPDATE, rules={"labyrinth": {}})

    assert (refused["code"], "have resigned" in refused["message"]) == ("LIMIT_REACHED", True)


async def test_sockets_are_capped_across_replicas_until_they_close(visitor, replicas):
    ann = await guest(visitor)

    async def refusal():
        try:
            async with ann.through(replicas[1]).socket():
                return None
        except ConnectionClosed as closed:
            return closed.rcvd.reason

    async def is_welcome():
        return not await refusal()

    async with AsyncExitStack() as sockets:
        for _ in range(rate_limits.MAX_SOCKETS_PER_PLAYER):
            await sockets.enter_async_context(ann.socket())
        assert "Close one" in await eventually(refusal)
    await eventually(is_welcome)
