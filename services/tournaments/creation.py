"""Opens tournaments: for a host, or as the next of a series."""

import secrets
from datetime import datetime

from domain.actors import Matchmaker, Person, PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.events import Visibility
from domain.tournament.creation import Create, check_create, decide_create
from domain.tournament.events import Format
from domain.tournament.progress import NOT_DUE
from domain.tournament.state import Tournament
from infra.errors import Unavailable
from infra.stores.moderators import ModeratorStore
from infra.stores.players import PlayerStore
from infra.stores.tournaments import Listing, TournamentStore
from projections.commits import Commit
from projections.history import History
from services.accounts.names import Language, draw_name
from services.lobby.wiring import LobbyServices
from services.runtime.errors import SIGNED_OUT
from services.runtime.wiring import RuntimeServices
from services.site.state import PRIVATE_SITE, Site
from services.streams.committer import Decision
from services.streams.receipts import ID_REUSED, check_command_id, receipt_for
from services.tournaments.repository import TournamentRepository
from services.tournaments.series import next_plan
from services.tournaments.snapshots import Snapshot

MAX_UNFINISHED = 30  # that one player hosts or has entered
MAX_WITH_SERVER_BOTS = 3  # of those that one player hosts. Each can play for a day unattended.

_TOO_MANY = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_TOURNAMENTS",
    f"You host or have entered {MAX_UNFINISHED} tournaments that have not ended. Wait for one.",
    limit=MAX_UNFINISHED,
)
_TOO_MANY_WITH_BOTS = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_BOT_TOURNAMENTS",
    f"The server's bots are in {MAX_WITH_SERVER_BOTS} of your tournaments. End one first.",
    limit=MAX_WITH_SERVER_BOTS,
)


class TournamentCreation:
    def __init__(
        self,
        repository: TournamentRepository,
        runtime: RuntimeServices,
        lobby: LobbyServices,
        site: Site,
    ) -> None:
        self._repository = repository
        self._lobby = lobby
        self._site = site
        self._clock = runtime.clock
        self._is_capped = runtime.limiter.is_on
        self._needs_moderator = runtime.settings.public_tournaments == "moderators"
        self._store = TournamentStore(runtime.database)
        self._players = PlayerStore(runtime.database)
        self._moderators = ModeratorStore(runtime.database)

    async def check_host(self, host: PlayerId, *, is_public: bool) -> Refusal | None:
        account = await self._players.account_details(host)
        if account is None or account.login is None or account.banned_at:
            return Refusal.not_allowed(
                "TOURNAMENT_NEEDS_LOGIN", "Hosting a tournament needs a login. Register first."
            )
        if is_public and self._site.is_private:
            return PRIVATE_SITE
        if is_public and self._needs_moderator and not await self._moderators.is_moderator(host):
            return Refusal.not_allowed(
                "PUBLIC_TOURNAMENT_NEEDS_MODERATOR",
                "On this server, only moderators host public tournaments. Make it PRIVATE.",
            )
        return None

    async def check_room(self, player: PlayerId, tournament_id: str) -> Refusal | None:
        others = await self._others_counted(player, tournament_id)
        return _TOO_MANY if len(others) >= MAX_UNFINISHED else None

    async def check_room_for_bots(self, host: PlayerId, tournament_id: str) -> Refusal | None:
        others = await self._repository.read_each(await self._others_counted(host, tournament_id))
        with_bots = sum(any(each.bot_level for each in it.state.entrants) for it in others)
        return _TOO_MANY_WITH_BOTS if with_bots >= MAX_WITH_SERVER_BOTS else None

    async def _others_counted(self, player: PlayerId, tournament_id: str) -> list[str]:
        """Their other unfinished tournaments, or none if the operator has turned limits off."""
        ids = (await self._store.unfinished_of([player]))[player] if self._is_capped else []
        return [each for each in ids if each != tournament_id]

    async def create(
        self, host: PlayerId, command: Create, command_id: str | None, language: Language
    ) -> Snapshot | Refusal:
        if refusal := check_command_id(command_id):
            return refusal
        receipt = receipt_for(host, command_id, command)
        new_id = self._id_for(receipt.key if receipt else secrets.token_bytes())
        plan, is_public = command.plan, command.table.visibility is Visibility.PUBLIC

        async def decide(history: History[Tournament]) -> Decision | Commit | Refusal:
            if history.steps:
                first = history.steps[0].commit
                return first if first.receipt == receipt else ID_REUSED
            now = self._clock.now()
            if refusal := (
                await self.check_host(host, is_public=is_public)
                or check_create(command, now)
                or await self.check_room(host, new_id)
            ):
                return refusal
            setup = await self._lobby.organized.prepare(command.table, host)
            if isinstance(setup, Refusal):
                return setup
            events = decide_create(plan, setup, host, now)
            if isinstance(events, Refusal):
                return events
            is_arena, names = plan.format is Format.ARENA, (draw_name(language), command.typed_text)
            listing = Listing(new_id, new_id, host, is_public, is_arena, plan.starts_at, *names)
            if not await self._store.add(listing):
                return SIGNED_OUT
            if not is_public:
                await self._lobby.invites.issue(new_id)
            return Decision(Person(host), events, receipt, at=now)

        outcome = await self._repository.commit(new_id, decide)
        return (
            outcome if isinstance(outcome, Refusal) else self._repository.snapshot(outcome.history)
        )

    async def open_next(self, earlier_id: str, earlier: Tournament) -> str | None:
        """Its id, or None if the series has come to its end. It is safe to repeat."""
        new_id = self._id_for(f"after:{earlier_id}".encode())

        async def decide(history: History[Tournament]) -> Decision | Commit | Refusal:
            if history.steps:
                return history.steps[0].commit
            return await self._decide_next(new_id, earlier_id, earlier, self._clock.now())

        outcome = await self._repository.commit(new_id, decide)
        if isinstance(outcome, Refusal) and outcome.code is RefusalCode.UNAVAILABLE:
            raise Unavailable(outcome.message)
        return None if isinstance(outcome, Refusal) else new_id

    async def _decide_next(
        self, new_id: str, earlier_id: str, earlier: Tournament, now: datetime
    ) -> Decision | Refusal:
        plan, listing = next_plan(earlier, now), await self._store.listing(earlier_id)
        if plan is None or listing is None:
            return NOT_DUE
        if refusal := await self.check_host(earlier.host, is_public=True):
            return refusal
        events = decide_create(plan, earlier.setup, earlier.host, now)
        if isinstance(events, Refusal):
            return events
        if not await self._store.add(listing._replace(id=new_id, starts_at=plan.starts_at)):
            return SIGNED_OUT
        return Decision(Matchmaker(), events, at=now)

    def _id_for(self, source: bytes) -> str:
        return self._lobby.creation.game_id_for(b"tournament:" + source)
