"""Commits, caches, relays, times and verifies the streams of any aggregate."""
