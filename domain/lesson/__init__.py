"""A lesson: who is at which device, and which tables they are dealt to. See docs/rules/lessons.md."""
