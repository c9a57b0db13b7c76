"""Opens tables: for a host, or for players whom quick match has brought together."""

import hmac
import secrets
from collections.abc import Callable, Container, Sequence
from functools import partial

from domain.actors import BotLevel, Matchmaker, PlayerId
from domain.dice import SEED_BYTES
from domain.game import Event, Options
from domain.refusals import Refusal
from domain.registry import game_of
from domain.table.commands import Create
from domain.table.creation import Material, decide_create, decide_match
from domain.table.events import GameCreated, MaterialPin, Visibility
from domain.table.state import Table
from domain.table.versions import Versions
from projections.commits import Commit, Receipt
from projections.history import History
from services.lobby.invites import Invites
from services.play.admission import Admission
from services.play.materials import Materials
from services.runtime.ids import id_from
from services.runtime.rollout import Rollout
from services.streams.committer import Committed, Committer, Decision
from services.streams.receipts import ID_REUSED, check_command_id, decision_by, receipt_for

Opener = Callable[[bytes, Material | None, Versions], list[Event] | Refusal]  # given a seed

_NO_SUCH_MATERIAL = Refusal.invalid(
    "NO_SUCH_PACK", "There is no such pack. Pick one of those listed for you."
)


class TableCreation:
    def __init__(
        self,
        committer: Committer[Table],
        admission: Admission,
        invites: Invites,
        materials: Materials,
        rollout: Rollout,
        installation_key: bytes,
    ) -> None:
        self._committer = committer
        self._admission = admission
        self.check_site = admission.check_site
        self._invites = invites
        self._materials = materials
        self._rollout = rollout
        self._installation_key = installation_key

    def game_id_for(self, source: bytes) -> str:
        """The same source always names the same game, so that opening it can be retried."""
        return id_from(hmac.digest(self._installation_key, source, "sha256"))

    async def create(
        self, host: PlayerId, command: Create, command_id: str | None
    ) -> Committed[Table] | Refusal:
        if refusal := check_command_id(command_id):
            return refusal
        receipt = receipt_for(host, command_id, command)
        game_id = self.game_id_for(receipt.key if receipt else secrets.token_bytes())
        return await self.create_as(game_id, host, command, receipt)

    async def create_as(
        self, game_id: str, host: PlayerId, command: Create, receipt: Receipt | None = None
    ) -> Committed[Table] | Refusal:
        async def decide(history: History[Table]) -> Decision | Commit | Refusal:
            if history.steps:
                first = history.steps[0].commit
                return first if first.receipt == receipt else ID_REUSED
            if refusal := self.check_site(command.visibility):
                return refusal
            material = await self._material(command, host)
            if isinstance(material, Refusal):
                return material
            events = self.opening(command, material, partial(decide_create, command, host))
            if isinstance(events, Refusal):
                return events
            if refusal := await self._admission.check_create(host):
                return refusal
            is_public = command.visibility is Visibility.PUBLIC
            if is_public and (refusal := await self.check_public_play(host)):
                return refusal
            if material and not await self._materials.pin(material):
                return _NO_SUCH_MATERIAL
            await self._invites.issue(game_id)  # first, so that no game is left without one
            return decision_by(host, command, events, receipt, is_program=command.seat.is_program)

        return await self._committer.commit(game_id, decide)

    async def check_public_play(self, player: PlayerId) -> Refusal | None:
        return await self._admission.check_public_play(player)

    async def check_match(self, command: Create, player: PlayerId) -> Refusal | None:
        created = await self.reserve(command, player)
        return created if isinstance(created, Refusal) else None

    async def reserve(self, command: Create, player: PlayerId) -> GameCreated[Options] | Refusal:
        """Tries such a table without opening it, and keeps its material for those that follow."""
        if refusal := self.check_site(command.visibility) or self._admission.check_capacity():
            return refusal
        material = await self._material(command, player)
        if isinstance(material, Refusal):
            return material
        events = self.opening(command, material, partial(decide_create, command, player))
        if isinstance(events, Refusal):
            return events
        if material and not await self._materials.pin(material):
            return _NO_SUCH_MATERIAL
        assert isinstance(events[0], GameCreated)
        return events[0]

    async def seat_match(
        self,
        game_id: str,
        command: Create,
        people: Sequence[PlayerId],
        bots: Sequence[BotLevel],
        programs: Container[str] = (),
    ) -> Committed[Table] | Refusal:
        async def decide(history: History[Table]) -> Decision | Commit | Refusal:
            if history.steps:
                return history.steps[0].commit
            material = await self._material(command, people[0])
            if isinstance(material, Refusal):
                return material
            players: list[PlayerId | BotLevel] = [*people, *bots]
            match = partial(decide_match, command, players, programs=programs)
            events = self.opening(command, material, match)
            return events if isinstance(events, Refusal) else Decision(Matchmaker(), events)

        return await self._committer.commit(game_id, decide)

    def opening(
        self, command: Create, material: Material | None, decide: Opener
    ) -> list[Event] | Refusal:
        """Under the newest rules that every replica knows. What needs newer ones has to wait."""
        gate, game = self._rollout.gate, game_of(command.options)
        seed = secrets.token_bytes(SEED_BYTES)
        events = decide(seed, material, gate.versions_for(game))
        if isinstance(events, Refusal):
            events = decide(seed, material, Versions.newest(game))
        return events if isinstance(events, Refusal) else gate.check(events) or events

    async def _material(self, command: Create, player: PlayerId) -> Material | Refusal | None:
        if command.material_id is None:
            return None
        game = game_of(command.options)
        found = await self._materials.find(command.material_id, player, game)
        if found and command.material_hash:
            pin = MaterialPin(command.material_id, command.material_hash)
            return await self._materials.of(pin, command.options)
        return found or _NO_SUCH_MATERIAL
