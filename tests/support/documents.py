"""GraphQL documents that select everything, so that a leak has nowhere to hide."""

from functools import cache

from graphql import get_named_type, is_abstract_type, is_leaf_type, is_required_argument

from api.schema import schema


@cache
def everything(type_name, without=frozenset(), within=frozenset()):
    """A selection of every field of a type, all the way down, but the fields named.

    A game's snapshot is left out too, as it repeats the game, and so is a type within itself.
    """
    named = schema.type_map[type_name]
    if is_abstract_type(named):
        members = (member.name for member in schema.get_possible_types(named))
        selections = [f"... on {name} {everything(name, without, within)}" for name in members]
        return f"{{ {' '.join(selections)} }}"
    selections = ["__typename"]
    for name, field in named.fields.items():
        if name in {*without, "snapshot"} or any(map(is_required_argument, field.args.values())):
            continue
        inner = get_named_type(field.type)
        if is_leaf_type(inner):
            selections.append(name)
        elif inner.name not in within | {type_name}:
            selections.append(f"{name} {everything(inner.name, without, within | {type_name})}")
    return f"{{ {' '.join(selections)} }}"


# All but what is long: the game's own events, where each insertion would lead, and the decks.
EVENT = everything("GameEvent")
GAME = everything("Game", frozenset({"events", "insertions", "playableCards"}))
UPDATE = f"{{ __typename version events {EVENT} game {GAME} }}"
BRIEF_UPDATE = "{ __typename version events { __typename version } game { id version status } }"


def command(name, update=UPDATE):
    input_type = schema.mutation_type.fields[name].args["input"].type
    return f"""mutation ($input: {input_type}) {{
        result: {name}(input: $input) {{
            ... on GameUpdate {update}
            ... on Refusal {{ __typename code message }}
        }}
    }}"""


def game_updates(update=UPDATE):
    return f"""subscription ($gameId: ID!, $afterVersion: Int, $inviteCode: String) {{
        gameUpdates(gameId: $gameId, afterVersion: $afterVersion, inviteCode: $inviteCode) {update}
    }}"""


def game(selection=GAME):
    return f"""query ($id: ID!, $inviteCode: String) {{
        game(id: $id, inviteCode: $inviteCode) {selection}
    }}"""
