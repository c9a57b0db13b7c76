"""Playing a game: deciding commands, committing them, clocks and bots."""
