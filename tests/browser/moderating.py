"""What the tests of reports and sanctions share."""


async def name_of(client):
    return (await client.data("{ me { name } }"))["me"]["name"]


async def at(visit, server, client, address, **options):
    visitor = await visit(f"{server.address}{address}", **options)
    await visitor.signs_in_as(client)
    return visitor


async def acts(desk, action, reason):
    await desk.press(action)
    await desk("dialog").get_by_label("Reason", exact=True).fill(reason)
    await desk("dialog .go").click()
