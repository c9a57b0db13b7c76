"""What makes a card sound, whether it comes from a sheet's row or from the editor."""

from collections import Counter
from collections.abc import Sequence

from domain.mayage.pack import MAX_ANSWER_LENGTH, Card, ChoicePicture, Picture
from domain.mayage.spelling import plain
from services.packs.sheets.limits import MAX_ENTRIES
from services.packs.sheets.messages import pictures
from services.packs.sheets.messages import rows as say
from services.packs.sheets.remarks import Message, Remark, Value
from services.packs.sheets.text import look
from services.packs.sheets.titles import Column

MAX_DESCRIPTION_LENGTH = MAX_ANSWER_LENGTH  # it may be a choice's text


class CardChecks:
    """Collects the problems of one card."""

    def __init__(self, row: int) -> None:
        self.row = row
        self.problems: list[Remark] = []
        self.spoiled: set[Column] = set()  # already reported, so not also "missing"
        self.choice_pictures: list[ChoicePicture] = []

    def checked(
        self,
        *,
        key: str,
        prompt: str,
        picture: Picture | None,
        answers: Sequence[str],
        wrong: Sequence[str],
        performed: bool,
        skill: str,
        level: int | None,
        accents_count: bool,
    ) -> Card | None:
        """None if it has any problem."""
        self._check_choices(answers, wrong)
        self._check_pictures(picture, [*answers[:1], *wrong] if wrong else [])
        if self.problems:
            return None
        return Card.written(
            key=key,
            prompt=prompt,
            answers=answers,
            wrong=wrong,
            performed=performed,
            skill=skill or None,
            level=level,
            accents_count=accents_count or _only_accents_tell_apart(answers, wrong),
        ).illustrated(picture, self.choice_pictures)

    def fits(self, column: Column, text: str, longest: int) -> bool:
        if len(text) > longest:
            self.spoil(say.TOO_LONG, column, text, most=longest)
        return len(text) <= longest

    def are_few(self, column: Column, entries: Sequence[str]) -> bool:
        if len(entries) > MAX_ENTRIES:
            self.spoil(say.TOO_MANY_ENTRIES, column, "|".join(entries), most=MAX_ENTRIES)
        return len(entries) <= MAX_ENTRIES

    def spoil(self, message: Message, column: Column, text: str, **values: Value) -> None:
        self.spoiled.add(column)
        self.report(message, column=column.value, text=text, **values)

    def report(self, message: Message, **values: Value) -> None:
        self.problems.append(message.at(self.row, **values))

    def _check_choices(self, answers: Sequence[str], wrong: Sequence[str]) -> None:
        right = set(map(look, answers))
        seen = set()
        for choice in wrong:
            if (form := look(choice)) in right:
                self.report(say.ANSWER_AMONG_WRONG, text=choice)
            elif form in seen:
                self.report(say.DUPLICATE_CHOICE, text=choice)
            seen.add(form)

    def _check_pictures(self, asked: Picture | None, choices: Sequence[str]) -> None:
        shown = [it.picture for it in self.choice_pictures]
        descriptions = [it.description for it in (asked, *shown) if it]
        if not all(descriptions):
            self.report(pictures.NO_DESCRIPTION)
        if (longest := max(descriptions, key=len, default=""))[MAX_DESCRIPTION_LENGTH:]:
            self.report(pictures.LONG_DESCRIPTION, text=longest, most=MAX_DESCRIPTION_LENGTH)
        alone = [it.picture.id for it in self.choice_pictures if not it.has_caption]
        if len(set(alone)) < len(alone):
            self.report(pictures.SAME_PICTURE)
        if not self.problems and any(it.choice not in choices for it in self.choice_pictures):
            self.report(pictures.NOT_ON_A_CHOICE)


def _only_accents_tell_apart(answers: Sequence[str], wrong: Sequence[str]) -> bool:
    accented = {plain(text, accents_count=True) for text in (*answers, *wrong)}
    bare = Counter(plain(text, accents_count=False) for text in accented)
    return any(bare[plain(choice, accents_count=False)] > 1 for choice in wrong)
