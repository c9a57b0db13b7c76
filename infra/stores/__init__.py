"""Ordinary tables beside the log, whose rows can be changed and erased."""
