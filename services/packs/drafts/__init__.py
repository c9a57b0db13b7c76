"""A pack as its author edits it. Nothing here does I/O."""
