"""Plays a lesson's or a tournament's table, and audits every command as `verify` would."""

from domain.actors import Matchmaker
from domain.analysis import Evidence
from domain.game import SeatedPupil
from domain.table.audit import audit
from domain.table.commands import Create
from domain.table.creation import Material
from domain.table.events import MaterialPin, Organizer, OrganizerKind, Visibility
from domain.table.organized import Sitter, decide_directive, decide_organized
from tests.domain.sitting import ANN, BOB, CLEO, SEED, TimedSitting

LESSON = Organizer(OrganizerKind.LESSON, "lesson")
TOURNAMENT = Organizer(OrganizerKind.TOURNAMENT, "tournament")
TEACHER, TABLET, OTHER_TABLET = ANN, BOB, CLEO


def pupil(name, device=TABLET, **needs):
    return Sitter(device, pupil=SeatedPupil(name, **needs))


class OrganizedSitting(TimedSitting):
    sender = Matchmaker()
    typed_text = None

    @classmethod
    def of_lesson(cls, options, *sitters, content=None, seed=SEED, **terms):
        command = Create(
            options.for_lesson(), visibility=Visibility.PRIVATE, organizer=LESSON, **terms
        )
        material = content and Material(MaterialPin("id", "hash"), content, is_private=False)
        return cls(decide_organized(command, TEACHER, sitters, seed, material), content)

    @classmethod
    def of_tournament(cls, options, *players, **terms):
        command = Create(options, organizer=TOURNAMENT, **terms)
        return cls(decide_organized(command, None, [Sitter(each) for each in players], SEED, None))

    def ask_organizer(self, directive):
        return decide_directive(self.table, directive, self.material)

    def direct(self, directive):
        self.sender = Matchmaker()
        return self.record(self.ask_organizer(directive))

    def do(self, player, command):
        self.typed_text = command.typed_text
        return super().do(player, command)

    def fault_in(self, events):
        before = self.table if self.tables else None
        by_bot = before and any(seat.bot_level for seat in map(before.seat, before.waiting_for))
        evidence = Evidence(by_bot, self.typed_text, self.material)
        return audit(before, self.sender, events, self.material, evidence).fault

    def record(self, events):
        assert self.fault_in(events) is None
        return super().record(events)
