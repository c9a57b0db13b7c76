"""Presence, preset phrases and a player's notices."""
