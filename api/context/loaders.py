"""What updates read beside the log. All executions in one turn of the loop share a statement."""

from strawberry.dataloader import DataLoader

from infra.eventlog.typed_texts import TypedTexts
from services.accounts.sessions import Sessions
from services.lobby.invites import Invites


class Loaders:
    """They keep nothing, and read after they are asked: a new name shows in the next update."""

    def __init__(self, sessions: Sessions, invites: Invites, typed_texts: TypedTexts) -> None:
        self.profiles = DataLoader(sessions.profiles, cache=False)
        self.invite_codes = DataLoader(invites.codes, cache=False)
        self.typed_texts = DataLoader(typed_texts.of, cache=False)
