"""Builds the services of classes."""

from infra.stores.classes import ClassStore
from infra.stores.credentials import CredentialStore
from infra.stores.pupil_answers import AnswerStore
from projections.progress.folding import Progress
from services.accounts.wiring import AccountServices
from services.classes.answers import Answers
from services.classes.colleagues import Colleagues
from services.classes.directory import Directory
from services.classes.editing import Editing
from services.classes.lists.importing import ListImports
from services.classes.progress import ProgressReports
from services.classes.records import Records
from services.classes.retention import Retention
from services.classes.reviews import Reviews
from services.play.wiring import PlayServices
from services.runtime.wiring import RuntimeServices


class ClassServices:
    def __init__(
        self, runtime: RuntimeServices, play: PlayServices, accounts: AccountServices
    ) -> None:
        database, storage, pacer = runtime.database, runtime.storage, runtime.pacer
        store, answer_store = ClassStore(database), AnswerStore(database)
        runner = storage.runners[Progress.name]
        records = Records(storage.pupil_results(), runner, answer_store, play.materials, pacer)

        self.directory = Directory(store)
        self.editing = Editing(store, self.directory, accounts.logins, runtime.clock)
        self.colleagues = Colleagues(
            self.editing, self.directory, CredentialStore(database), runtime.limiter
        )
        self.lists = ListImports()
        self.answers = Answers(answer_store, self.directory, play.games, play.materials)
        self.reviews = Reviews(records, play.materials)
        self.progress = ProgressReports(self.directory, records, pacer)
        self.retention = Retention(store, self.directory, records, self.answers)
        accounts.data_holders.append(self.retention)
