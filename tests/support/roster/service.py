"""What takes a roster's commands to the log, and what checks them there."""

from domain.actors import Clock, Person
from domain.aggregate import Discrepancy, compare
from domain.refusals import Refusal
from services.streams.committer import Decision, Effects
from services.streams.receipts import ID_REUSED, check_command_id, receipt_for
from services.streams.verification import Auditor
from tests.support.roster.rules import ROSTER, Close, Closed, Open, Opened, SignUp, decide

NOT_DUE = Refusal.wrong_phase("NOTHING_DUE", "Nothing is due.")


class Rosters:
    def __init__(self, streams):
        self.histories, self.relay, self._committer = streams.add(
            ROSTER, effects_of=lambda step: Effects(due_at=step.state.closes_at)
        )
        self._timer_loop = streams.timer_loop
        self._timer_loop.on_due(self._committer, self._close_if_due)

    async def send(self, roster_id, player, command, command_id=None):
        if refusal := check_command_id(command_id):
            return refusal
        receipt = receipt_for(player, command_id, command)

        async def decider(history):
            if earlier := history.commit_with(receipt):
                return earlier if earlier.receipt == receipt else ID_REUSED
            actor = Person(player)
            events = decide(history.state if history.steps else None, command, actor)
            return events if isinstance(events, Refusal) else Decision(actor, events, receipt)

        return await self._committer.commit(roster_id, decider)

    async def _close_if_due(self, history):
        roster = history.state if history.steps else None
        if roster is None or roster.closes_at is None:
            return NOT_DUE
        if not await self._timer_loop.has_run_out(history, roster.opened_at, roster.closes_at):
            return NOT_DUE
        return Decision(Clock(), decide(roster, Close(), Clock()))


class RosterAuditor(Auditor):
    aggregate = ROSTER

    def audit(self, before, commit):
        match commit.events[0]:
            case Opened(places, seconds):
                command = Open(places, seconds)
            case Closed() if before.closes_at and commit.at < before.closes_at:
                return Discrepancy("its time was not up")
            case Closed():
                command = Close()
            case _:
                command = SignUp()
        return compare(commit.events, decide(before, command, commit.actor))
