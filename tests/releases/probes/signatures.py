"""Prints how to call each function or class whose dotted name is given as an argument."""

import inspect
import json
import pkgutil
import sys
from contextlib import suppress


def describe(callee):
    parameters, required = {}, []
    for place, (name, each) in enumerate(inspect.signature(callee).parameters.items()):
        parameters[name] = {}
        if each.kind is not each.KEYWORD_ONLY:
            parameters[name]["place"] = place
        if each.kind is not each.POSITIONAL_ONLY:
            parameters[name]["by_name"] = True
        if each.default is not each.empty:
            parameters[name]["default"] = repr(each.default)
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            required.append(name)
    is_async = inspect.iscoroutinefunction(callee)
    return {"is_async": is_async, "parameters": parameters, "required": required}


found = {}
for dotted_name in sys.argv[1:]:
    with suppress(ImportError, AttributeError):
        found[dotted_name] = describe(pkgutil.resolve_name(dotted_name))
print(json.dumps(found))
