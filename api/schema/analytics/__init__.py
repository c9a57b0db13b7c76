"""Statistics across games, and looking back on one."""
