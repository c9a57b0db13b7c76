"""Works out from a query how much of each listed game has to be loaded."""

from collections.abc import Iterator

from graphql import FieldNode, FragmentSpreadNode, InlineFragmentNode, SelectionSetNode

from api.context import Info
from services.play.games import Detail

# A field that is not named here gets the whole history, so a new one is right, if slow.
OUTLINE_FIELDS = {
    *("__typename", "id", "version", "kind", "createdAt", "rematchOf", "inviteCode", "fairness"),
    *("visibility", "rated", "rules", "turnSeconds", "maxPlayers", "botTakeover", "allowBots"),
    *("status", "abortReason", "host", "seats", "myColors", "presence", "lessonId", "tournamentId"),
    *("startedAt", "endedAt", "simulated", "seeded"),
}
SEAT_FIELDS = {
    *("__typename", "color", "player", "nickname", "botLevel"),
    *("resigned", "rank", "ratingChange", "pupil"),
}
TURN_FIELDS = {"waitingFor", "deadline", "paused"}  # constant unless it is in play


def detail_of_nodes(info: Info) -> Detail:
    """For a field that gives a `GameConnection`."""
    return detail_at(info, "edges", "node")


def detail_at(info: Info, *path: str) -> Detail:
    """For the games that lie at that path below the field."""
    fields = list(info._raw_info.field_nodes)
    for name in path:
        fields = [field for field in _below(info, fields) if field.name.value == name]
    of_games = list(_below(info, fields))
    of_seats = _below(info, [field for field in of_games if field.name.value == "seats"])
    beyond_outline = {field.name.value for field in of_games} - OUTLINE_FIELDS
    beyond_outline |= {field.name.value for field in of_seats} - SEAT_FIELDS
    if not beyond_outline:
        return Detail.OUTLINE
    return Detail.TURN if beyond_outline <= TURN_FIELDS else Detail.HISTORY


def subfield_names(info: Info) -> set[str]:
    """The names of those directly below the field that is being resolved."""
    return {field.name.value for field in _below(info, list(info._raw_info.field_nodes))}


def _below(info: Info, parents: list[FieldNode]) -> Iterator[FieldNode]:
    """Through fragments, each of which is visited once. Directives are ignored."""
    left: list[SelectionSetNode | None] = [parent.selection_set for parent in parents]
    visited: set[str] = set()
    while left:
        selections = left.pop()
        for selection in selections.selections if selections else ():
            match selection:
                case FieldNode():
                    yield selection
                case InlineFragmentNode():
                    left.append(selection.selection_set)
                case FragmentSpreadNode(name=name) if name.value not in visited:
                    visited.add(name.value)
                    left.append(info._raw_info.fragments[name.value].selection_set)
