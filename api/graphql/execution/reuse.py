"""Caches the answers for objects, such as a tile, whose type says that they cannot differ.

What is kept is JSON already, which msgspec copies into the response.
"""

from typing import Any

from msgspec import Raw, json

from api.graphql.execution.run import Completer, Path, Run


class Value:
    """An object whose answer depends on its attributes alone: no field has arguments or `info`.

    One that equals the last at its place in a plan is not completed again. The players of a game
    are served one after another, so they share what they may all see.
    """


class Constant:
    """The same, but there are few, each made only once. A plan keeps the answer to each."""


class CacheBudget:
    """How many more fields of constants a plan may keep, and bytes of any answers."""

    def __init__(self, fields: int, size: int) -> None:
        self.fields = fields
        self.bytes = size

    def take(self, size: int) -> bool:
        if size > self.bytes:
            return False
        self.bytes -= size
        return True


def value_completer(complete: Completer, room: CacheBudget) -> Completer:
    last: tuple[object, Raw] = (None, Raw())

    def complete_value(value: Value, run: Run, path: Path) -> Any:
        nonlocal last
        if value == last[0]:
            run.size.bytes += len(last[1])
            return last[1]
        loose_ends = run.loose_ends
        data = complete(value, run, path)
        if run.loose_ends == loose_ends and not run.size.is_over:
            data = Raw(json.encode(data))
            if room.take(len(data) - len(last[1])):
                last = (value, data)
        return data

    return complete_value


class ConstantCache:
    """The answers at one place in a plan."""

    def __init__(self, complete: Completer, room: CacheBudget) -> None:
        self._complete = complete
        self._room = room
        self._answers: dict[int, Raw] = {}
        self._held: list[Constant] = []  # so that each id stays its own

    def complete(self, value: Constant, run: Run, path: Path) -> Any:
        if (answer := self._answers.get(id(value))) is not None:
            run.size.bytes += len(answer)
            return answer
        loose_ends = run.loose_ends
        data = self._complete(value, run, path)
        is_whole = run.loose_ends == loose_ends and not run.size.is_over
        if is_whole and self._room.fields > len(data):
            self._room.fields -= len(data) + 1
            answer = Raw(json.encode(data))
            if self._room.take(len(answer)):
                self._held.append(value)
                self._answers[id(value)] = answer
        return data

    def list_completer(self, one_by_one: Completer) -> Completer:
        answer_to = self._answers.__getitem__

        def complete_list(values: Any, run: Run, path: Path) -> Any:
            try:
                if type(values) is list:
                    answers = list(map(answer_to, map(id, values)))
                    run.size.bytes += sum(map(len, answers))
                    return answers
            except KeyError:
                pass
            return one_by_one(values, run, path)

        return complete_list
