"""Brings a visitor to a table that the API has set up, which is quicker than tapping."""

from tests.support import labyrinth_match, mayage_match

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
ANSWER = "42"
NUMBERS = f"question,answer\nWhat is 6 x 7?,{ANSWER}\n"


async def seated_at(visit, server, client, game_id, **options):
    visitor = await visit(f"{server.address}how/mayage", **options)
    await visitor.signs_in_as(client)
    await visitor.page.goto(f"{server.address}games/{game_id}")
    await visitor(".table").wait_for()
    return visitor


async def shared_expert_maze(client, seats, **options):
    """One device plays every seat, and RED starts."""
    match = await labyrinth_match.Match.seated(
        client, rules={"expert": True}, visibility="PRIVATE", **options
    )
    for color in ["YELLOW", "GREEN", "BLUE"][: seats - 1]:
        await client.do("joinGame", gameId=match.id, color=color, extraSeat=True)
        match.players[color] = client
    await client.do("startGame", gameId=match.id, firstColor="RED")
    return match


async def journey(host, *guests, sheet=NUMBERS, game_master=False, **options):
    """A game of Mayage whose cards all come from this sheet. A client may take several seats."""
    pack = await mayage_match.upload(host, sheet, name="Cards")
    rules = {"mayage": {"pack": pack["key"], "gameMaster": game_master}}
    select = "{ __typename game { id inviteCode myColors } }"
    game = (await host.do("createGame", select, rules=rules, visibility="PRIVATE", **options))[
        "game"
    ]
    match = mayage_match.Match(game, host, dict.fromkeys(game["myColors"], host))
    for guest in guests:
        seat = {"inviteCode": match.invite_code, "extraSeat": guest in match.players.values()}
        joined = await guest.do("joinGame", select, gameId=match.id, **seat)
        match.players |= dict.fromkeys(joined["game"]["myColors"], guest)
    await host.do("startGame", gameId=match.id)
    return match


async def stop_the_time(visitor):
    """From now on, a verdict goes only when the test lets time pass."""
    await visitor.page.clock.install()
    await visitor.page.clock.pause_at(await visitor.page.evaluate("Date.now() / 1000 + 8"))
