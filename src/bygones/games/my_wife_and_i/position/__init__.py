"""A state as one line of text. `docs/positions.md` lists the entries."""

from bygones.games.my_wife_and_i.position.checks import read
from bygones.games.my_wife_and_i.position.editor import controls
from bygones.games.my_wife_and_i.position.text import sketch, write

__all__ = ["controls", "read", "sketch", "write"]
