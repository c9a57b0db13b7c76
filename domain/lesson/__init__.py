"""A lesson: who is at which device, and at which table. See docs/rules/lessons.md."""
