"""What pupils typed, and their teachers' verdicts on it. Each is found by its command."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from infra.postgres.database import Database


class AnswerRef(NamedTuple):
    pupil: str
    game_id: str
    previous_version: int


_GIVEN = """
    unnest($1::uuid[], $2::uuid[], $3::integer[]) AS given (pupil_id, game_id, previous_version)
"""
_KEEP = f"""
    WITH present AS (SELECT id FROM class_pupils WHERE id = ANY($1::uuid[]) FOR KEY SHARE),
    of_erased_pupils AS (
        DELETE FROM typed_texts WHERE (game_id, previous_version) IN (
            SELECT game_id, previous_version FROM {_GIVEN}
            WHERE pupil_id NOT IN (SELECT id FROM present)
        )
    )
    INSERT INTO pupil_answers (pupil_id, game_id, previous_version, text)
    SELECT pupil_id, game_id, previous_version, text
    FROM {_GIVEN} JOIN present ON id = pupil_id JOIN typed_texts USING (game_id, previous_version)
    ON CONFLICT DO NOTHING
"""
_TEXTS = f"""
    SELECT given.*, coalesce(kept.text, typed.text) FROM {_GIVEN}
    LEFT JOIN pupil_answers AS kept USING (pupil_id, game_id, previous_version)
    LEFT JOIN typed_texts AS typed USING (game_id, previous_version)
"""
_VERDICTS = """
    SELECT pupil_id, game_id, previous_version, passed FROM pupil_verdicts
    WHERE pupil_id = ANY($1::uuid[])
"""
_OVERRULE = """
    INSERT INTO pupil_verdicts (pupil_id, game_id, previous_version, passed)
    SELECT id, $2, $3, $4 FROM class_pupils WHERE id = $1 FOR KEY SHARE
    ON CONFLICT (pupil_id, game_id, previous_version) DO UPDATE SET passed = $4
"""
_UPHOLD = """
    DELETE FROM pupil_verdicts WHERE pupil_id = $1 AND game_id = $2 AND previous_version = $3
"""


class AnswerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, answers: Sequence[AnswerRef]) -> None:
        """Copies each from its device to its pupil, or deletes it if the pupil has been erased."""
        if answers:
            await self._database.fetch(_KEEP, *zip(*answers, strict=True))

    async def texts(self, answers: Sequence[AnswerRef]) -> dict[AnswerRef, str | None]:
        """The device's copy serves until the game ends."""
        rows = await self._database.fetch(_TEXTS, *zip(*answers, strict=True)) if answers else []
        return {AnswerRef(pupil, game, version): text for pupil, game, version, text in rows}

    async def verdicts(self, pupils: Collection[str]) -> dict[AnswerRef, bool]:
        rows = await self._database.fetch(_VERDICTS, pupils) if pupils else []
        return {AnswerRef(pupil, game, version): passed for pupil, game, version, passed in rows}

    async def overrule(self, answer: AnswerRef, *, passed: bool) -> None:
        await self._database.fetch(_OVERRULE, *answer, passed)

    async def uphold(self, answer: AnswerRef) -> None:
        await self._database.fetch(_UPHOLD, *answer)
