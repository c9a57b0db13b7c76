"""Lessons."""

from api.schema.common.parts import SchemaParts

PARTS = SchemaParts()
