"""The games that the schema serves."""

from api.schema import labyrinth, mayage

GAMES = (
    labyrinth.SCHEMA,
    mayage.SCHEMA,
)
