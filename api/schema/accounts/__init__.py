"""Signing in, and the viewer's account."""
