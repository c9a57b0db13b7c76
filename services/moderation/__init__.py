"""Bans, and games that the operator ends."""
