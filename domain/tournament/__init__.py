"""Tournaments. The rules are in docs/rules/tournaments.md."""
