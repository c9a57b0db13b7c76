"""Reads a class list as a school keeps it. Nothing here is stored or logged."""
