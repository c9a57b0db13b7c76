import pytest
from msgspec.structs import replace

from domain.colors import Color
from services.live.table_news import Presence, TableSnapshot

BEFORE = TableSnapshot(
    Presence(connected=(Color.RED,), host_is_connected=True, watchers=3),
    said=(),
    nicknames=(),
    audience=None,
    rematch=None,
    blocked={},
)


@pytest.mark.parametrize(
    ("presence", "rest", "may_wait"),
    [
        ({"watchers": 4}, {}, True),
        ({}, {}, False),
        ({"watchers": 4, "connected": ()}, {}, False),
        ({"watchers": 4}, {"audience": frozenset()}, False),
    ],
)
def test_only_a_change_in_the_number_of_watchers_may_wait(presence, rest, may_wait):
    after = replace(BEFORE, presence=replace(BEFORE.presence, **presence), **rest)

    assert BEFORE.differs_only_in_watchers(after) is may_wait
