"""What updates read beside the log. All executions in one turn of the loop share a statement."""

from functools import lru_cache

from strawberry.dataloader import DataLoader

from services.wiring import Services


class Loaders:
    """They keep nothing, and read after they are asked: a new name shows in the next update."""

    def __init__(self, services: Services) -> None:
        self.profiles = DataLoader(services.accounts.sessions.profiles, cache=False)
        self.invite_codes = DataLoader(services.lobby.invites.codes, cache=False)
        self.typed_texts = DataLoader(services.play.typed_texts.of, cache=False)


loaders_of = lru_cache(maxsize=1)(Loaders)  # a process has one set of services
