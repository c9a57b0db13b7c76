"""Lessons: a class at its tables. See docs/lessons.md."""
