"""A state as one line of text. `docs/positions.md` lists the entries."""

from bygones.games.pa_ka.position.checks import read
from bygones.games.pa_ka.position.editor import controls
from bygones.games.pa_ka.position.text import sketch, write

__all__ = ["controls", "read", "sketch", "write"]
