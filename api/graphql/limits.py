"""The limits on one request. Each has a setting and a code, which docs/limits.md lists."""

from api.graphql.cost import OperationSize
from api.graphql.errors import Rejected
from api.graphql.footprint import containers_in, values_in
from infra.settings import Settings
from services.packs.sheets import MAX_UPLOAD_BYTES

VALUES_BESIDE_VARIABLES = 1_000  # in the rest of a message, such as its extensions


class RequestLimits:
    def __init__(self, settings: Settings) -> None:
        self.request_bytes = RequestLimit("REQUEST_TOO_LARGE", settings.max_request_bytes, "bytes")
        self.upload_bytes = RequestLimit("REQUEST_TOO_LARGE", MAX_UPLOAD_BYTES, "bytes")
        # A subscription holds its variables for as long as it lasts.
        self.held_bytes = RequestLimit(
            "REQUEST_TOO_LARGE", max(settings.max_request_bytes // 16, 1024), "bytes of variables"
        )
        self.characters = RequestLimit("DOCUMENT_TOO_LONG", settings.max_characters, "characters")
        self.tokens = RequestLimit("TOO_MANY_TOKENS", settings.max_tokens, "tokens")
        self.values = RequestLimit(
            "TOO_MANY_VALUES", settings.max_values, "values in the variables"
        )
        self.depth = RequestLimit("TOO_DEEP", settings.max_depth, "levels of fields")
        self.aliases = RequestLimit("TOO_MANY_ALIASES", settings.max_aliases, "aliases")
        self.cost = RequestLimit("TOO_COSTLY", settings.max_cost, "points of cost")
        self.comparisons = RequestLimit(
            "TOO_REPETITIVE", settings.max_comparisons, "comparisons of fields and fragments"
        )
        self.operations = RequestLimit(
            "TOO_MANY_OPERATIONS", settings.max_operations, "operations at once on a socket"
        )
        self.answer_bytes = RequestLimit(
            "ANSWER_TOO_LARGE", settings.max_answer_bytes, "bytes of answer"
        )

    def check_size(self, size: OperationSize) -> None:
        self.depth.check(size.depth)
        self.aliases.check(size.aliases)
        self.cost.check(size.cost)

    def check_text(self, text: bytes | bytearray) -> None:
        """Before decoding, as building a million values would hold up everybody."""
        most = 3 * self.values.most + VALUES_BESIDE_VARIABLES
        if len(text) > most and values_in(text, most) > most:
            raise self.values.passed()

    def check_values(self, variables: dict[str, object]) -> None:
        """Counts a list before it looks inside, so a huge one costs nothing."""
        count = 0
        for container in containers_in([variables]):
            count += len(container)
            if count > self.values.most:
                raise self.values.passed()


class RequestLimit:
    def __init__(self, code: str, most: int, unit: str) -> None:
        self.most = most
        self._code = code
        self._unit = unit

    def check(self, found: int) -> None:
        if found > self.most:
            raise self.passed(found)

    def passed(self, found: int | None = None) -> Rejected:
        # Fragments that multiply reach numbers that no client could read.
        has = f"{found:,}" if found and found < 2**53 else "more"
        message = f"The limit is {self.most:,} {self._unit}, and this request has {has}."
        return Rejected.because(self._code, message, limit=self.most)
