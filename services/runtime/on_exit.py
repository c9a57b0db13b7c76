"""A `with` block that ends with a call."""

from collections.abc import Callable


class OnExit:
    """For what every open page holds: it takes a quarter of the memory of a `@contextmanager`."""

    __slots__ = ("_arguments", "_function")

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._function = function
        self._arguments = arguments

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._function(*self._arguments)
