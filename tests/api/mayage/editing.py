"""What an editor asks of the server."""

import json

from tests.support.accounts import call
from tests.support.documents import BRIEF_UPDATE

CAT = {"question": "Who purrs?", "answers": ["cats"]}
DOG = {"question": "Who barks?", "answers": ["dogs"]}


async def save(owner, draft, **fields):
    """The draft may be only its cards."""
    whole = {"name": "Mine", "cards": draft} if isinstance(draft, list) else draft
    return await call(owner, "savePack", input={"draft": json.dumps(whole), **fields})


async def saved_draft(owner, key):
    found = await owner.data("query ($key: String!) { pack(key: $key) { draft } }", key=key)
    return json.loads(found["pack"]["draft"])


async def fetch(client, path, content=None):
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    method = "GET" if content is None else "POST"
    return await client._http.request(
        method, client.server.url.removesuffix("/graphql") + path, content=content, headers=headers
    )


async def add_picture(owner, content):
    return (await fetch(owner, "/games/uploads/picture", content)).json()


async def open_sheet(owner, content, query=""):
    return (await fetch(owner, f"/games/uploads/sheet{query}", content)).json()


async def download(owner, key):
    return await fetch(owner, f"/games/packs/{key}/sheet.xlsx")


async def table_for(host, key, **rules):
    rules = {"mayage": {"pack": key, **rules}}
    return await host.do("createGame", BRIEF_UPDATE, rules=rules, visibility="PRIVATE")
