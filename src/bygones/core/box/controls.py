"""A position editor's controls as data, so that the editor never asks which game it has.

Each control sets one entry of the position's text, its `key`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Tool:
    """Applied to a spot of the drawing, it adds the spot to its entry, or takes it out again."""

    id: str
    label: str
    spots: Mapping[str, str]
    """The spots that it applies to, each with its word in the text."""
    key: str = ""
    """Empty for a tool that only clears."""
    clears: Sequence[str] = ()
    """Other entries that lose the spot."""
    single: bool = False
    """Whether the entry holds one spot at most, as for a piece that has a name."""
    colour: str = ""


@dataclass(frozen=True)
class Field:
    """A whole number within `numbers`, one or `several` of `choices`, or else text."""

    key: str
    label: str
    numbers: tuple[int, int] | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """Words and their labels. The word "" leaves the entry out."""
    several: bool = False
    default: str = ""
    """What it means to leave the entry out."""
    seat: int | None = None
    """Whose it is, if it is one seat's."""


@dataclass(frozen=True)
class Controls:
    tools: Sequence[Tool]
    fields: Sequence[Field]
    blank: str
    """The draft of an empty board."""
