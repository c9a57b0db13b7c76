"""What SQL views and exports may show of the log: the fields that are listed, and no other."""

from collections.abc import Mapping

from msgspec import Struct, structs

from domain.encoding import STORED_TYPES
from domain.registry import GAMES
from domain.table import events as table
from domain.vocabulary import with_nested

Listed = Mapping[type[Struct], tuple[str, ...]]


def check_listed(listed: Listed, parts: list[type[Struct]]) -> None:
    """SQL filters only an event's own fields. So what is nested in a public one must be public."""
    nested = list(parts)
    for struct, names in listed.items():
        types = {field.encode_name: field.type for field in structs.fields(struct)}
        if unknown := set(names).difference(types):
            raise TypeError(f"{struct.__name__}.{min(unknown)} is listed as public, but no field.")
        nested += [types[name] for name in names]
    for struct in with_nested(nested):
        if private := set(struct.__struct_encode_fields__).difference(listed.get(struct, ())):
            raise TypeError(
                f"{struct.__name__}.{min(private)} would be exported with the field that holds it."
                " List it as public, or make it a field of an event."
            )


_LISTED = table.PUBLIC | {struct: names for game in GAMES for struct, names in game.public.items()}

# The table's own events show these two parts of a game.
check_listed(_LISTED, [part for game in GAMES for part in (game.options, game.opening)])

# By the type's name. None for an event that is not shown at all.
PUBLIC_FIELDS = {struct.__name__: _LISTED.get(struct) for struct in with_nested(STORED_TYPES)}
