"""A lesson's times and bounds. Stored lessons are replayed and verified by them."""

from datetime import timedelta

LOCKS_AFTER = timedelta(minutes=10)
FORGOTTEN_AFTER = timedelta(hours=12)
NAMES_OUTLAST_END = timedelta(minutes=5)

SHORT_WAIT = timedelta(seconds=10)  # to cheer a game's end, or for a table to fill
LONE_WAIT = timedelta(seconds=25)  # so that the table is open within 30

# Longer than a command can be in flight, so that none from an older decision lands after the check.
CHECK_AFTER = timedelta(seconds=5)

MAX_MINUTES = FORGOTTEN_AFTER // timedelta(minutes=1)
MAX_DEVICES = 120
MAX_PICKS_PER_DEVICE = 20
MAX_TABLES = 300
MAX_EVENTS = 10_000  # after which a teacher can only end the lesson
