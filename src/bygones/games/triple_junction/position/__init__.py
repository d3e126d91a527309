"""A state as one line of text. `docs/positions.md` lists the entries."""

from bygones.games.triple_junction.position.checks import read
from bygones.games.triple_junction.position.editor import controls, sketch
from bygones.games.triple_junction.position.text import write

__all__ = ["controls", "read", "sketch", "write"]
