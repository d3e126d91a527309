"""Rulebooks, with their readings, diagrams and guided games."""
