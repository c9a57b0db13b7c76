"""From rows of cells to pupils' names."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from services.classes.lists.titles import Cells, Header, Title, find_header, title_of
from services.classes.names import (
    FullName,
    ends_with_first_names,
    is_ambiguous,
    is_in_capitals,
    split_names,
)
from services.packs.sheets.text import words

LONGEST_CELL = 100

_BY_PREFERENCE = (Title.FIRST, Title.LAST_THEN_FIRST, Title.FIRST_THEN_LAST, Title.NAME)
_NUMBERING = re.compile(r"^(?:(?:n°|#)? ?\d{1,3}\b[ .):°/-]*|[-–—•*·] *)", re.IGNORECASE)
# What follows a name in its cell: a note in brackets, a date, a year group, an address.
_TRAILER = re.compile(r" [-–—] .*| ?[(\[].*| (?:n[ée]e?(?:\(e\))? le |born )?\S*[\d@].*")
_NUMBERED_NAME = re.compile(r"[^\W\d_]+ \d{1,2}")
_NOT_NAMES = {"f", "g", "m", "x", "fille", "garcon", "feminin", "masculin", "boy", "girl"}
_NOT_NAMES |= {"male", "female", "oui", "non", "yes", "no", "cp", "gs", "ms", "ps"}
_OF_HEADINGS = {
    *("annee", "class", "classe", "ecole", "effectif", "eleves", "enseignant", "enseignante"),
    *("export", "filles", "garcons", "grade", "list", "liste", "madame", "maitresse", "miss"),
    *("mme", "monsieur", "mr", "mrs", "pupils", "register", "roster", "school"),
    *("students", "teacher", "total", "year"),
}


class ClassList(Struct, frozen=True):
    names: list[FullName]
    ignored: list[str] = []  # the rows that seem to name no pupil
    # None unless the list leaves that in doubt.
    last_name_first: bool | None = None


def read_rows(rows: Sequence[Cells], last_name_first: bool | None = None) -> ClassList:
    header = find_header(rows)
    if header and not _is_only_a_title(header, rows):
        found = _under_header(header, rows, last_name_first)
    else:
        found = _without_header(rows, last_name_first)
    names = [FullName(_recased(name.first), _recased(name.last)) for name in found.names]
    return ClassList(names, found.ignored, found.last_name_first)


def _is_only_a_title(header: Header, rows: Sequence[Cells]) -> bool:
    """Such as "Élèves" above two columns."""
    below = rows[header.row + 1 :]
    return len(rows[header.row]) == 1 and 2 * sum(len(row) > 1 for row in below) > len(below)


def _under_header(header: Header, rows: Sequence[Cells], last_name_first: bool | None) -> ClassList:
    columns = header.columns
    main = next((columns[title] for title in _BY_PREFERENCE if title in columns), None)
    if main is None:  # only last names
        return ClassList([])
    kept, ignored = [], [_line(row) for row in rows[: header.row]]
    for row in rows[header.row + 1 :]:
        if _name_in(row.get(main, "")) and not _is_heading(row[main]):
            kept.append(row)
        elif row != rows[header.row]:
            ignored.append(_line(row))
    texts = [_name_in(row[main]) for row in kept]
    if main == columns.get(Title.FIRST) or (Title.LAST in columns and Title.NAME in columns):
        beside = columns.get(Title.LAST, columns.get(Title.NAME, -1))
        lasts = [_name_in(row.get(beside, "")) for row in kept]
        return ClassList(list(map(_from_columns, texts, lasts)), ignored)
    if main == columns.get(Title.NAME):
        return _in_one_column(texts, ignored, last_name_first)
    return ClassList(split_names(texts, main == columns.get(Title.LAST_THEN_FIRST)), ignored)


def _without_header(rows: Sequence[Cells], last_name_first: bool | None) -> ClassList:
    lines = [[part for text in row.values() for part in re.split("[,;]", text)] for row in rows]
    entries, ignored = [], []
    for row, line in zip(rows, lines, strict=True):
        names = [name for part in line if (name := _name_in(part))]
        if names and not any(map(_is_heading, line[:2])):
            entries.append(names)
        else:
            ignored.append(_line(row))
    if len(entries) == 1 and not _is_one_pupil(entries[0]):  # "Léa, Tom, Zoé"
        return _in_one_column(entries[0], ignored, last_name_first)
    entries = _without_shared_columns(entries)
    pairs = [entry[:2] for entry in entries if len(entry) > 1]
    if 2 * len(pairs) <= len(entries):
        return _in_one_column([", ".join(each[:2]) for each in entries], ignored, last_name_first)
    if all(" " in pair[0] and not is_in_capitals(pair[0]) for pair in pairs) and len(pairs) > 2:
        return _in_one_column([entry[0] for entry in entries], ignored, last_name_first)
    while len(entries[0]) == 1:  # a title
        ignored.append(entries.pop(0)[0])
    return _in_two_columns(entries, ignored, last_name_first)


def _is_one_pupil(parts: Sequence[str]) -> bool:
    return len(parts) == 2 and ends_with_first_names([parts], default=False)


def _without_shared_columns(entries: list[list[str]]) -> list[list[str]]:
    """A word that most rows have is a town or a group, and no name."""
    counts = Counter(part for entry in entries if len(entry) > 1 for part in set(entry))
    shared = {part for part, count in counts.items() if count > max(3, len(entries) / 2)}
    return [[part for part in entry if part not in shared] or entry for entry in entries]


def _in_one_column(
    texts: Sequence[str], ignored: list[str], last_name_first: bool | None
) -> ClassList:
    in_doubt = [text.split() for text in texts if is_ambiguous(text)]
    if last_name_first is None:
        last_name_first = ends_with_first_names(in_doubt, default=False)
    names = split_names(texts, last_name_first)
    return ClassList(names, ignored, last_name_first if in_doubt else None)


def _in_two_columns(
    entries: Sequence[Sequence[str]], ignored: list[str], last_name_first: bool | None
) -> ClassList:
    pairs = [entry[:2] for entry in entries if len(entry) > 1]
    capitals = sum(is_in_capitals(left) - is_in_capitals(right) for left, right in pairs)
    is_marked = 2 * abs(capitals) > len(pairs)
    if last_name_first is None:
        last_name_first = capitals > 0 if is_marked else ends_with_first_names(pairs, default=True)
    names = []
    for entry in entries:
        if len(entry) == 1:
            names += split_names(entry, last_name_first)
        else:
            names.append(_from_columns(*(entry[1::-1] if last_name_first else entry[:2])))
    return ClassList(names, ignored, None if is_marked else last_name_first)


def _from_columns(first: str, last: str) -> FullName:
    """A register may give every first name of a child, who goes by the first of them."""
    given = first.partition(",")[0].split()
    return FullName(" ".join(given if len(given) < 3 else given[:1]), last.replace(",", ""))


def _name_in(cell: str) -> str:
    """Empty if the cell holds something else."""
    text = _NUMBERING.sub("", cell.strip()[:LONGEST_CELL]).strip('" ')
    if not _NUMBERED_NAME.fullmatch(text):
        text = _TRAILER.sub("", text).strip(" ,;:")
    opening = text.partition(" ")[0]
    is_other = not text[:1].isalpha() or re.search(r"[\d@]", opening)
    return "" if is_other or " ".join(words(text)) in _NOT_NAMES else text


def _is_heading(text: str) -> bool:
    is_title = title_of(text) is not None and not _NUMBERED_NAME.fullmatch(text)
    return is_title or ":" in text or not _OF_HEADINGS.isdisjoint(words(text))


def _recased(name: str) -> str:
    return name.title() if name.isupper() or name.islower() else name


def _line(row: Cells) -> str:
    return " ".join(row.values())[:LONGEST_CELL]
