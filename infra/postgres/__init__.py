"""From a URL, as libpq would read it, to one open connection."""
