"""A state as one line of text. `docs/positions.md` lists the entries."""

from bygones.games.triple_junction.position.checks import read
from bygones.games.triple_junction.position.editor import controls
from bygones.games.triple_junction.position.text import sketch, write

__all__ = ["controls", "read", "sketch", "write"]
