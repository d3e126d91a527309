"""The game as bots, studies and learning agents see it."""
