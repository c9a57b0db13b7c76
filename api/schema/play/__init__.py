"""Games, their events and the commands that all games share."""
