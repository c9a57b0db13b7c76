"""Challenging a player, and answering a challenge. Its game is public, as a quick match's is."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial

from msgspec import json
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import Create
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from infra.stores.challenges import ChallengeStore, StoredChallenge
from infra.stores.players import PlayerStore
from projections.game_list import GameList
from projections.runner import Runner
from services.challenges.challenge import Challenge, ChallengeStatus, status_of
from services.challenges.updates import ChallengeUpdates
from services.lobby.wiring import LobbyServices
from services.play.admission import Admission
from services.runtime.ids import is_id
from services.streams.receipts import check_command_id

LIFETIME = timedelta(minutes=2)
KEPT = timedelta(minutes=10)  # after it expires. So long, a person is not asked again.
MAX_PENDING = 10

# It does not say which: never met, turned off, blocked, banned, offline or gone.
_CANNOT = Refusal.not_allowed(
    "CANNOT_CHALLENGE",
    "You cannot challenge this player. Pick somebody you have played, or a bot that is listed.",
)
_NO_SUCH = Refusal(RefusalCode.NOT_FOUND, "NO_SUCH_CHALLENGE", "You have no such challenge.")
_OVER = Refusal.wrong_phase("CHALLENGE_OVER", "This challenge has lapsed, or has been answered.")
_TOO_SOON = Refusal.not_allowed(
    "CHALLENGED_ALREADY", "You have challenged this player lately. Wait for them, or ask another."
)
_TOO_MANY = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_CHALLENGES",
    f"{MAX_PENDING} of your challenges wait for an answer. Cancel one.",
    limit=MAX_PENDING,
)


class Challenges:
    def __init__(
        self,
        store: ChallengeStore,
        updates: ChallengeUpdates,
        players: PlayerStore,
        blocks: BlockStore,
        game_list: tuple[GameList, Runner],
        admission: Admission,
        lobby: LobbyServices,
        clock: DatabaseClock,
    ) -> None:
        self._store = store
        self._updates = updates
        self._players = players
        self._blocks = blocks
        self._game_list, self._game_list_runner = game_list
        self._admission = admission
        self._lobby = lobby
        self._clock = clock

    async def send(
        self, player: PlayerId, rival: str, wanted: Create, command_id: str | None
    ) -> Challenge | Refusal:
        if refusal := check_command_id(command_id):
            return refusal
        id_for = self._lobby.creation.game_id_for
        challenge_id = id_for(f"challenge:{player}:{command_id or secrets.token_hex()}".encode())
        if await self._store.read(challenge_id):
            return await self._tell(challenge_id)
        if wanted.options.has_game_master:
            return Refusal.invalid(
                "MATCH_HAS_NO_GAME_MASTER",
                "A challenge has no game master. Create a table instead.",
            )
        bots = await self._bots_among(player, rival) if is_id(rival) else None
        if bots is None or not await self._may_ask(player, rival, wanted, is_bot=rival in bots):
            return _CANNOT
        command = replace(wanted, max_players=2, allows_programs=bool(bots))
        setup = await self._lobby.organized.prepare(command, player)
        if isinstance(setup, Refusal):
            return setup
        if refusal := await self._check_player(player):
            return refusal
        now, game_id = self._clock.now(), id_for(f"challenge:{challenge_id}".encode())
        new = StoredChallenge(
            challenge_id, player, rival, json.encode(setup), game_id, now + LIFETIME
        )
        check = partial(_check_earlier, new, now, is_to_bot=rival in bots)
        return await self._store.add(new, check) or await self._tell(challenge_id)

    async def accept(self, player: PlayerId, challenge_id: str) -> Challenge | Refusal:
        """Asking again is harmless, and finishes what a crash has interrupted."""
        challenge = await self._find(challenge_id)
        if challenge is None or challenge.rival != player:
            return _NO_SUCH
        if challenge.status is ChallengeStatus.ACCEPTED:
            return challenge
        players = [challenge.challenger, player]
        bots = await self._bots_among(*players)
        if bots is None or not await self._may_meet(player, challenge.challenger):
            return _NO_SUCH
        if refusal := await self._check_player(player):
            return refusal
        people = [each for each in players if each not in bots]
        if not (answered := await self._store.accept(challenge.id, people, self._clock.now())):
            return _OVER
        for cancelled in set(answered) - {challenge.id}:
            await self._tell(cancelled)
        command = challenge.setup.command(None, len(players))
        seat_match = self._lobby.creation.seat_match
        seated = await seat_match(challenge.game_id, command, players, [], bots)
        if isinstance(seated, Refusal):
            return seated
        await self._lobby.wishes.lapse(seated.history.state)
        return await self._tell(challenge.id)

    async def decline(self, player: PlayerId, challenge_id: str) -> Challenge | Refusal:
        """From its challenger, this cancels it."""
        challenge = await self._find(challenge_id)
        if challenge is None or player not in (challenge.challenger, challenge.rival):
            return _NO_SUCH
        is_rival = player == challenge.rival
        answer = ChallengeStatus.DECLINED if is_rival else ChallengeStatus.CANCELLED
        is_taken = await self._store.answer(challenge.id, answer, self._clock.now())
        return await self._tell(challenge.id) if is_taken else _OVER

    async def cancel_sent_by(self, people: Sequence[PlayerId]) -> None:
        """Or they would be seated in a second game, and lose that seat to the clock."""
        for challenge_id in await self._store.cancel_sent_by(people, self._clock.now()):
            await self._tell(challenge_id)

    async def takes_challenges(self, player: str) -> bool:
        return await self._store.takes_challenges(player)

    async def set_takes_challenges(self, player: PlayerId, *, takes: bool) -> None:
        await self._store.set_takes_challenges(player, takes=takes)

    async def erase(self, player: PlayerId) -> None:
        """Their rows go with their account."""

    async def expire(self, now: datetime) -> None:
        await self._store.sweep(now - KEPT)

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        challenges = [each._asdict() for each in await self._updates.of(player)]
        return {"takes_challenges": await self.takes_challenges(player), "challenges": challenges}

    async def _check_player(self, player: PlayerId) -> Refusal | None:
        admission = self._admission
        return await admission.check_create(player) or await admission.check_public_play(player)

    async def _bots_among(self, one: str, other: str) -> set[str] | None:
        """None unless they are two players."""
        profiles = await self._players.profiles([one, other])
        return {id_ for id_, it in profiles.items() if it.is_bot} if len(profiles) == 2 else None

    async def _may_meet(self, player: str, other: str) -> bool:
        account = await self._players.account_details(other)
        is_admitted = account is not None and account.banned_at is None
        return is_admitted and other not in await self._blocks.blocked_with(player)

    async def _may_ask(self, player: str, rival: str, wanted: Create, *, is_bot: bool) -> bool:
        if not await self._may_meet(player, rival):
            return False
        if is_bot:
            return wanted.options.kind in (await self._updates.bots()).get(PlayerId(rival), ())
        await self._game_list_runner.freshen()
        have_played = await self._game_list.have_played(player, rival)
        return have_played and await self._store.takes_challenges(rival)

    async def _find(self, challenge_id: str) -> Challenge | None:
        stored = await self._store.read(challenge_id) if is_id(challenge_id) else None
        return Challenge.of(stored, self._clock.now()) if stored else None

    async def _tell(self, challenge_id: str) -> Challenge | Refusal:
        if (challenge := await self._find(challenge_id)) is None:  # a player was just erased
            return _NO_SUCH
        self._updates.changed(challenge)
        return challenge


def _check_earlier(
    new: StoredChallenge, now: datetime, earlier: list[StoredChallenge], *, is_to_bot: bool
) -> Refusal | None:
    """A person who has not accepted is left in peace for a while."""
    statuses = [(each.rival, status_of(each, now)) for each in earlier if each.id != new.id]
    to_rival = {status for rival, status in statuses if rival == new.rival}
    if ChallengeStatus.PENDING in to_rival if is_to_bot else to_rival - {ChallengeStatus.ACCEPTED}:
        return _TOO_SOON
    pending = sum(status is ChallengeStatus.PENDING for _, status in statuses)
    return _TOO_MANY if pending >= MAX_PENDING else None
