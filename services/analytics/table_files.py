"""One table of an export, in each format. Postgres formats the rows, and Python touches none."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute, csv, parquet

from services.runtime.spreadsheets import AS_TEXT, FORMULA_START

ROW_GROUP_BYTES = 4 * 1024 * 1024  # every table holds up to this much at once

_TIME = "timestamp with time zone"
_ARROW_TYPES = {
    "boolean": pa.bool_(),
    "double precision": pa.float64(),
    "integer": pa.int32(),
    "jsonb": pa.string(),
    "text": pa.string(),
    _TIME: pa.timestamp("us", "UTC"),
    "uuid": pa.string(),
}


class TableFile(Protocol):
    takes_json: bool  # or else CSV

    def __init__(self, path: Path, columns: Mapping[str, str]) -> None: ...

    def write(self, fetched: bytes) -> int:
        """Returns the number of rows."""

    def close(self) -> None: ...


class JsonLinesFile:
    takes_json = True

    def __init__(self, path: Path, columns: Mapping[str, str]) -> None:
        self._file = path.open("wb")

    def write(self, fetched: bytes) -> int:
        self._file.write(fetched)
        return fetched.count(b"\n")

    def close(self) -> None:
        self._file.close()


class CsvFile:
    takes_json = False

    def __init__(self, path: Path, columns: Mapping[str, str]) -> None:
        # Times stay as Postgres wrote them, since Arrow is slow to write them out again.
        self._schema = _schema_of(
            {name: "text" if sql_type == _TIME else sql_type for name, sql_type in columns.items()}
        )
        self._writer = csv.CSVWriter(path, self._schema)

    def write(self, fetched: bytes) -> int:
        rows = _parsed(fetched, self._schema)
        self._writer.write(pa.table(list(map(_without_formulas, rows.columns)), self._schema.names))
        return len(rows)

    def close(self) -> None:
        self._writer.close()


class ParquetFile:
    takes_json = False

    def __init__(self, path: Path, columns: Mapping[str, str]) -> None:
        self._schema = _schema_of(columns)
        self._writer = parquet.ParquetWriter(path, self._schema, compression="zstd")
        self._group: list[Any] = []

    def write(self, fetched: bytes) -> int:
        rows = _parsed(fetched, self._schema)
        self._group.append(rows)
        if sum(part.nbytes for part in self._group) >= ROW_GROUP_BYTES:
            self._write_group()
        return len(rows)

    def close(self) -> None:
        with self._writer:
            self._write_group()

    def _write_group(self) -> None:
        group, self._group = self._group, []
        if group:
            self._writer.write_table(pa.concat_tables(group))


FILES: dict[str, type[TableFile]] = {
    "parquet": ParquetFile,
    "ndjson": JsonLinesFile,
    "csv": CsvFile,
}


def _schema_of(columns: Mapping[str, str]) -> Any:
    return pa.schema({name: _ARROW_TYPES[sql_type] for name, sql_type in columns.items()})


def _parsed(fetched: bytes, schema: Any) -> Any:
    return csv.read_csv(
        pa.BufferReader(fetched),
        csv.ReadOptions(column_names=schema.names, use_threads=False),
        csv.ParseOptions(newlines_in_values=True),
        csv.ConvertOptions(
            column_types=schema,
            true_values=["t"],
            false_values=["f"],
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )


def _without_formulas(column: Any) -> Any:
    if column.type != pa.string():
        return column
    initials = compute.unique(compute.utf8_slice_codeunits(column, 0, 1)).drop_null()
    if not any(re.match(FORMULA_START, initial) for initial in initials.to_pylist()):
        return column  # as nearly always, and replacing is slow
    return compute.replace_substring_regex(column, FORMULA_START, AS_TEXT)
