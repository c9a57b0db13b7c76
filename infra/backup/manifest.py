"""What a backup says of itself. This is a stored format: add fields, and never change one."""

from datetime import datetime

from msgspec import Struct

FORMAT = "tablee-backup"
VERSION = 1  # Raise it for a change that an earlier release would misread.


class BackupError(Exception):
    """The message is one line for the operator. Nothing has been changed."""


class Name(Struct, frozen=True):
    """`schema` is None for the one that the migrations fill, whatever a database calls it."""

    schema: str | None
    name: str

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}" if self.schema else self.name

    @property
    def sql(self) -> str:
        return ".".join(quoted(part) for part in (self.schema, self.name) if part)


class BackedUpTable(Struct, frozen=True):
    """`member` holds its rows, in the text format of Postgres's COPY."""

    table: Name
    columns: list[str]
    rows: int
    member: str


class Sequence(Struct, frozen=True):
    sequence: Name
    last_value: int
    is_called: bool


class Heading(Struct, frozen=True):
    """All that every version of the format has in common."""

    format: str
    version: int


class Manifest(Heading, frozen=True):
    release: str
    postgres: int
    taken_at: datetime
    migrations: list[str]
    tables: list[BackedUpTable]
    sequences: list[Sequence]

    def __str__(self) -> str:
        log = (Name(None, "commands"), Name(None, "stream_commands"))
        commands = sum(each.rows for each in self.tables if each.table in log)
        return (
            f"{commands:,} commands and {len(self.tables)} tables,"
            f" as of {self.taken_at:%Y-%m-%d %H:%M:%S %Z}"
        )


def quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'
