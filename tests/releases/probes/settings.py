"""Prints every setting, and which of the texts given as arguments each accepts."""

import json
import sys
from importlib.metadata import entry_points

from msgspec import inspect

# Found by its name among what the command imports, wherever it lives.
entry_points(group="console_scripts")["tablee"].load()
read_settings = next(
    vars(module)["read_settings"]
    for module in list(sys.modules.values())
    if "read_settings" in getattr(module, "__dict__", ())
)


def accepts(name, text):
    try:
        read_settings({name: text})
    except Exception:  # noqa: BLE001 (a crash is no better than a refusal)
        return False
    return True


def describe(field):
    kind = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
    bounds = (getattr(kind, bound, None) for bound in ("ge", "le"))
    own = [*getattr(kind, "values", ()), *(bound for bound in bounds if bound is not None)]
    texts = [*sys.argv[1:], *map(str, own)]
    return {"accepts": [text for text in texts if accepts(field.encode_name, text)]}


fields = inspect.type_info(type(read_settings({}))).fields
print(json.dumps({field.encode_name: describe(field) for field in fields}))
