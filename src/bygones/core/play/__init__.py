"""A game in play: its tokens, turns, standing, story and record."""
