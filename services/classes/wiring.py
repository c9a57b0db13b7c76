"""Builds the services of classes."""

from infra.stores.classes import ClassStore
from services.accounts.wiring import AccountServices
from services.classes.directory import Directory
from services.live.wiring import LiveServices
from services.lobby.wiring import LobbyServices
from services.play.wiring import PlayServices
from services.runtime.wiring import Job, RuntimeServices
from services.streams.wiring import StreamServices


class ClassServices:
    def __init__(
        self,
        runtime: RuntimeServices,
        streams: StreamServices,
        play: PlayServices,
        lobby: LobbyServices,
        live: LiveServices,
        accounts: AccountServices,
    ) -> None:
        self.directory = Directory(ClassStore(runtime.database))
        self.jobs: list[Job] = []
