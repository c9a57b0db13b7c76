"""Types and helpers that the whole schema uses."""
