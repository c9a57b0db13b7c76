"""Builds the services for players and their data."""

from datetime import timedelta

from infra.eventlog.stream_pages import StreamPages
from infra.eventlog.timers import Timers
from infra.stores.account_invitations import AccountInvitationStore
from infra.stores.app_tokens import AppTokenStore
from infra.stores.blocks import BlockStore
from infra.stores.bot_accounts import BotAccountStore
from infra.stores.credentials import CredentialStore
from infra.stores.materials import MaterialStore
from infra.stores.pictures import PictureStore
from infra.stores.players import PlayerStore
from infra.stores.tickets import TicketStore
from infra.stores.tokens import TokenStore
from services.accounts.apps import AppTokens
from services.accounts.blocking import Blocking
from services.accounts.bots import BotAccounts
from services.accounts.data_holders import DataHolder
from services.accounts.erasure import Erasure
from services.accounts.invitations import Invitations
from services.accounts.logins import Logins
from services.accounts.personal_data import PersonalData
from services.accounts.sessions import Sessions
from services.accounts.sockets import Sockets
from services.accounts.stores import PlayerDataStores
from services.moderation.actions import Moderation
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices


class AccountServices:
    def __init__(
        self, runtime: RuntimeServices, play: PlayServices, moderation: Moderation
    ) -> None:
        database, settings = runtime.database, runtime.settings
        clock, limiter, pacer = runtime.clock, runtime.limiter, runtime.pacer
        players, tokens = PlayerStore(database), TokenStore(database)
        self.data_holders: list[DataHolder] = []
        stores = PlayerDataStores(
            players=players,
            tokens=tokens,
            app_tokens=AppTokenStore(database),
            bots=BotAccountStore(database),
            blocks=BlockStore(database),
            tickets=TicketStore(database),
            typed_texts=play.typed_texts,
            materials=MaterialStore(database),
            pictures=PictureStore(database),
            holders=self.data_holders,
            ratings=runtime.storage.ratings(),
        )
        token_life = timedelta(seconds=settings.token_seconds)
        text_life = timedelta(seconds=settings.typed_text_seconds)

        self.sessions = Sessions(players, tokens, token_life, clock)
        self.invitations = Invitations(
            AccountInvitationStore(database), are_needed=play.site.is_private
        )
        self.logins = Logins(
            CredentialStore(database), players, tokens, self.sessions, self.invitations, limiter
        )
        self.sockets = Sockets(tokens, runtime.presence_counts, clock, are_capped=limiter.is_on)
        self.blocking = Blocking(stores.blocks, players, play.games, play.commands)
        self.erasure = Erasure(stores, moderation, text_life, clock, Timers(database), pacer)
        self.bots = BotAccounts(stores.bots, self.logins, self.erasure, clock)
        self.apps = AppTokens(stores.app_tokens, tokens.cache, self.logins, clock)
        self.personal_data = PersonalData(stores, play.games, StreamPages(database), limiter, pacer)
        self.jobs: list[Job] = [self.sessions.run, self.sockets.run, self.erasure.run]
