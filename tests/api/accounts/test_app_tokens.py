"""Tokens for apps, and their scopes."""

import pytest
import websockets

from api.schema import schema
from api.schema.scopes import SCOPES
from tests.support.accounts import PASSWORD, call, my_data, register, who
from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.tables import LABYRINTH, start_table

ROOTS = (schema.query_type, schema.mutation_type, schema.subscription_type)
# Whatever reads or changes the account, gives access that would outlast a token, or moderates.
WITHOUT_SCOPE = """myAccount myData myBots myAppTokens signInAsGuest register signIn recoverAccount
    changePassword renewRecoveryCode renewToken signOut drawName blockPlayer unblockPlayer deleteMe
    createBot revokeBot createAppToken revokeAppToken setTakesChallenges addColleague
    removeColleague myConduct conductUpdates acknowledgeConduct report moderation reportQueue
    dismissReport warn mute unmute ban unban abortGame voidRatings"""


@pytest.fixture
async def owner(ann):
    await register(ann)
    return ann


async def app_of(owner, *scopes, name="My app"):
    app = owner.through(owner.server)
    app.token = (await call(owner, "createAppToken", name=name, scopes=scopes))["token"]
    return app


async def listed(owner):
    return (await owner.data("{ myAppTokens { id name scopes } }"))["myAppTokens"]


async def reason_for(app, document):
    answer = await app.request(document)
    assert "data" not in answer
    return answer["errors"][0]["extensions"]["reason"]


def test_every_root_field_has_a_scope_or_is_known_to_have_none():
    fields = [(root.name, name) for root in ROOTS for name in root.fields]

    assert {name for root, name in fields if f"{root}.{name}" not in SCOPES} == set(
        WITHOUT_SCOPE.split()
    )
    for type_name, field in (key.split(".") for key in SCOPES):
        assert field in schema.type_map[type_name].fields


async def test_a_token_that_reads_sees_private_games_and_cannot_play(owner, bob, http):
    game_id = await start_table(owner, bob, visibility="PRIVATE")
    app = await app_of(owner, "READ")
    leave = f'mutation {{ leaveGame(input: {{ gameId: "{game_id}" }}) {{ __typename }} }}'

    assert await who(app) == owner.id
    assert await reason_for(app, leave) == "SCOPE_MISSING"
    assert await app.game(game_id, "{ status }") == {"status": "PLAYING"}
    async with app.watch(game_id, BRIEF_UPDATE) as watch:
        assert await watch.next()
        assert await (await watch.socket.start(leave)).error_code() == "NOT_ALLOWED"
    await bob.do("leaveGame", BRIEF_UPDATE, gameId=game_id)
    for path, status in [(f"{game_id}/log.ndjson", 200), ("my-data.json", 403)]:
        headers = {"Authorization": f"Bearer {app.token}"}
        answer = await http.get(f"{app.server.address}games/{path}", headers=headers)
        assert answer.status_code == status


async def test_a_token_that_plays_plays(owner, bob):
    match = await Match.started(await app_of(owner, "PLAY"), bob)

    assert len(await match.play(4, to_win=False)) == 4


@pytest.mark.parametrize(
    "document",
    [
        "{ myAccount { login } }",
        "{ me { id } ...Hidden } fragment Hidden on Query { it: myData { base64 } }",
        "{ ... { myAppTokens { id } } }",
        "mutation { deleteMe { __typename } }",
        "mutation { cancelQuickMatch { __typename } renewToken { __typename } }",
        'mutation { createAppToken(name: "more", scopes: [TEACH]) { __typename } }',
    ],
)
async def test_no_scope_reaches_the_account(owner, document):
    app = await app_of(owner, "READ", "PLAY", "ORGANIZE", "TEACH")

    assert await reason_for(app, document) == "NOT_FOR_APPS"
    assert await who(owner) == owner.id


async def test_it_is_listed_in_ones_data_too_and_its_revocation_reaches_every_replica(
    owner, bob, other_server
):
    app = (await app_of(owner, "PLAY", "READ", "PLAY", name=" <b>Scores  ")).through(other_server)
    (token,) = await listed(owner)
    assert (token["name"], token["scopes"]) == ("<b>Scores", ["READ", "PLAY"])
    assert [each["name"] for each in (await my_data(owner))["app_tokens"]] == ["<b>Scores"]
    assert (await call(bob, "revokeAppToken", id=token["id"]))["reason"] == "NO_SUCH_APP_TOKEN"

    async with app.socket() as socket:
        await call(owner, "revokeAppToken", id=token["id"])
        with pytest.raises(websockets.ConnectionClosed):
            await socket.receive("none")

    async def cannot_play():
        return (await app.send("createGame", BRIEF_UPDATE, rules=LABYRINTH)).get("code")

    assert await eventually(cannot_play) == "NOT_SIGNED_IN"
    assert (await listed(owner), await who(app)) == ([], None)


async def test_a_new_password_revokes_them_all(owner):
    app = await app_of(owner, "READ")

    await call(owner, "changePassword", password=PASSWORD, newPassword=f"{PASSWORD}!")

    assert await who(app) is None


async def test_what_cannot_be_made_is_refused(owner, bob):
    async def reason(player, name="App", scopes=("READ",)):
        return (await call(player, "createAppToken", name=name, scopes=scopes)).get("reason")

    assert await reason(bob) == "APP_NEEDS_LOGIN"
    assert await reason(owner, name="x" * 41) == "INVALID_APP_NAME"
    assert await reason(owner, scopes=()) == "NO_SCOPE"
    assert [await reason(owner) for _ in range(21)] == [*[None] * 20, "TOO_MANY_APP_TOKENS"]


async def test_a_token_that_teaches_reads_no_colleagues_login(owner):
    app = await app_of(owner, "TEACH")

    assert await app.data("{ myClasses { colleagues { player { id } } } }") == {"myClasses": []}
    assert await reason_for(app, "{ myClasses { colleagues { login } } }") == "NOT_FOR_APPS"
