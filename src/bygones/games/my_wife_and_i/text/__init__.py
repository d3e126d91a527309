"""The game in words: narration, refusals, the rulebook and the guided game."""
