"""Bots for any game: searches, levels, hints, review and the solver."""
