"""Live updates: watching a game, presence, preset phrases and a player's notices."""
