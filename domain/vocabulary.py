"""The names of all that the log can hold: types, their fields, and versions of the rules.

Replicas compare their vocabularies, so that none writes what another cannot read.
"""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from msgspec import Struct, structs, to_builtins

from domain.descriptor import Game
from domain.table.events import GameCreated, RulesPinned
from domain.table.versions import TABLE_RULES


def table_version_name(version: int) -> str:
    return f"table rules {version}"


def game_version_name(kind: str, version: int) -> str:
    return f"{kind} rules {version}"


def vocabulary_of(types: Iterable[type[Struct]], games: Iterable[Game]) -> set[str]:
    names = {table_version_name(version) for version in TABLE_RULES}
    names |= {game_version_name(game.kind, version) for game in games for version in game.rules}
    return names | names_of(types)


def names_of(types: Iterable[type[Struct]]) -> set[str]:
    names = set()
    for struct in with_nested(types):
        names |= {struct.__name__, *_field_names(struct, struct.__struct_encode_fields__)}
    return names


def names_in(value: object) -> Iterator[str]:
    """What a reader must know to read that value. A field that is not stored does not count."""
    match value:
        case GameCreated(options=options, rules_version=version):
            yield game_version_name(options.kind, version)
        case RulesPinned(version):
            yield table_version_name(version)
    match value:
        case Struct():
            yield type(value).__name__
            yield from _field_names(type(value), stored_fields(value))
            yield from names_in(structs.astuple(value))
        case dict():
            yield from names_in(list(value.values()))
        case tuple() | list() | frozenset():
            for item in value:
                yield from names_in(item)


def stored_fields(value: Struct) -> list[str]:
    stored, fields = to_builtins(value), value.__struct_encode_fields__
    return [name for name in fields if value.__struct_config__.array_like or name in stored]


def with_nested(annotations: Iterable[Any]) -> set[type[Struct]]:
    """The structs among those types, and all that their fields can hold."""
    found: set[type[Struct]] = set()
    pending = list(annotations)
    while pending:
        each = pending.pop()
        if not (isinstance(each, type) and issubclass(each, Struct)):
            pending += get_args(each)
        elif each not in found:
            found.add(each)
            pending += [field.type for field in structs.fields(each)]
    return found


def _field_names(struct: type[Struct], fields: Iterable[str]) -> list[str]:
    return [f"{struct.__name__}.{field}" for field in fields]
