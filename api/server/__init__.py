"""The serving processes, and the socket on which they listen."""
