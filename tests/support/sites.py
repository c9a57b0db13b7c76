"""A site of a test's own, and its operator."""

import asyncio
from contextlib import contextmanager

from tests.support.accounts import PASSWORD, call, holder_of, new_login
from tests.support.clients import Client
from tests.support.commands import tablee
from tests.support.servers import Server, create_database


class Site:
    """Two replicas of one database. `private` sees what `public` stores, as after the switch."""

    def __init__(self, urls, public, private):
        self.urls, self.public, self.private = urls, public, private
        self._invitations = []

    async def run(self, *arguments):
        return await tablee("site", *map(str, arguments), **self.urls)

    async def invitation(self):
        if not self._invitations:
            self._invitations = (await self.run("invite", "--count", 20)).split()
        return self._invitations.pop().partition("/me#invitation=")[2]

    async def member(self, http):
        guest, invitation = await Client(http, self.private).sign_in(), await self.invitation()
        made = await call(
            guest, "register", login=new_login(), password=PASSWORD, invitation=invitation
        )
        return holder_of(made, guest)


@contextmanager
def own_site(embedded):
    database_url = asyncio.run(create_database(embedded.database_url))
    urls = {"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}
    with Server(**urls) as public, Server(**urls, TABLEE_PRIVATE="on") as private:
        yield Site(urls, public, private)
        assert "Traceback" not in public.log + private.log, public.log + private.log
