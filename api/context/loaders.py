"""DataLoaders that the whole process shares: one statement serves all concurrent executions."""

from functools import lru_cache

from strawberry.dataloader import DataLoader

from services.wiring import Services


class Loaders:
    """They batch but never cache, so a changed name shows in the very next update."""

    def __init__(self, services: Services) -> None:
        self.profiles = DataLoader(services.accounts.sessions.profiles, cache=False)
        self.invite_codes = DataLoader(services.lobby.invites.codes, cache=False)
        self.typed_texts = DataLoader(services.play.typed_texts.of, cache=False)


loaders_of = lru_cache(maxsize=1)(Loaders)  # a process has one set of services
