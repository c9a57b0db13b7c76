"""Takes players out of their games, and ends games. services/safety decides when."""
