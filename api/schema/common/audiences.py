"""Who may use a root field on a private site."""

from enum import IntEnum, auto


class Audience(IntEnum):
    ANYBODY = auto()  # it gives only what is the viewer's own, or what a code opens
    MEMBERS = auto()  # it starts or stores something, so it needs a login
    NOBODY = auto()  # it is public
