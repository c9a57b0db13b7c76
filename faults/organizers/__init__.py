"""Lessons, tournaments and a reader of the feed, which run beside the ordinary games."""
