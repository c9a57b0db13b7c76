"""Prints every command's parameters, and which of the texts given as arguments each accepts."""

import json
import sys
from importlib.metadata import entry_points

import click

TEXTS = sys.argv[1:]


def accepts(parameter, context, text):
    try:
        parameter.process_value(context, [text] if parameter.multiple else text)
    except click.ClickException:
        return False
    return True


def describe_parameter(parameter, context):
    facts = parameter.to_info_dict()
    described = {"default": facts["default"], "is_flag": facts.get("is_flag", False)}
    if not described["is_flag"]:
        bounds = (facts["type"].get(bound) for bound in ("min", "max"))
        own = [*facts["type"].get("choices", ()), *(str(b) for b in bounds if b is not None)]
        described["accepts"] = [text for text in TEXTS + own if accepts(parameter, context, text)]
    return described


def describe(command, context):
    parameters, required = {}, []
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in command.params:
        if parameter in arguments:
            names = [f"argument {arguments.index(parameter) + 1}"]
        else:
            names = parameter.opts + parameter.secondary_opts
        parameters |= dict.fromkeys(names, describe_parameter(parameter, context))
        required += names[:1] if parameter.required else []
    described = {"parameters": parameters, "required": required}
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        below = command.get_command(context, name)
        described[name] = describe(below, click.Context(below, context))
    return described


def print_instead_of_running(command, *_, **__):
    print(json.dumps(describe(command, click.Context(command)), default=str))


click.Command.main = print_instead_of_running
entry_points(group="console_scripts")["tablee"].load()()
