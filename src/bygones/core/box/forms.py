"""A board's form as data, so that the workshop never asks which game it has.

A form edits a *draft*: the keys and values of a board file, as JSON. A control's `path` leads to
its value there, just as `FileError.field` leads to a mistake.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bygones.core.errors import FieldPath

Entry = Mapping[str, str | int]
Values = Mapping[str, Any]
"""A draft, which may have any mistake."""


@dataclass(frozen=True)
class Input:
    """One value: text, a whole number within `numbers`, or one of `choices`."""

    path: FieldPath
    label: str
    numbers: tuple[int, int] | None = None
    choices: Sequence[tuple[str, str]] | None = None
    """Values and their labels."""
    kind: str = "input"


@dataclass(frozen=True)
class Grid:
    """Inputs laid out as they lie on the board, with None for a gap. One paste can fill many."""

    rows: Sequence[Sequence[Input | None]]
    kind: str = "grid"


@dataclass(frozen=True)
class Block:
    """A list of lines, typed or pasted as one text."""

    path: FieldPath
    label: str
    lines: int
    width: int = 0
    """The characters in a full line, if each is a cell: a paste is then broken into such lines."""
    kind: str = "block"


@dataclass(frozen=True)
class Brush:
    """A way to add an entry to a `Listing`, or take one out, by picking a spot of the picture."""

    label: str
    takes: Sequence[str]
    """Which keys of the spot's place the entry takes."""
    entry: Entry
    """What it sets besides. It takes out an entry that already has these values."""


@dataclass(frozen=True)
class Listing:
    """A list of entries. The path of each column is its key in an entry."""

    path: FieldPath
    noun: str
    columns: Sequence[Input]
    blank: Entry
    """What a new entry starts with."""
    brushes: Sequence[Brush]
    instead: tuple[str, str] | None = None
    """A word that may stand in place of the list, and its label."""
    kind: str = "listing"


@dataclass(frozen=True)
class Section:
    title: str
    help: str
    controls: Sequence[Input | Grid | Block | Listing]


@dataclass(frozen=True)
class Aids:
    """What the workshop can work out about a draft besides its mistakes. All may be left out."""

    sketch: Callable[[Values], Any] | None = None
    """A plan that shows as much of a faulty draft as can be drawn."""
    places: Callable[[Any], Mapping[str, Entry]] | None = None
    """For a plan, where each spot of its picture lies, in the keys that a `Brush` takes."""
    spelled_out: Callable[[Any], Mapping[str, Sequence[Entry]]] | None = None
    """For a plan, by key, the entries that a listing's `instead` stands for."""
    suspects: Callable[[Values, FieldPath], Sequence[tuple[int, int]]] | None = None
    """For a mistake in a `Block`, the line and place of each character that may be at fault."""


@dataclass(frozen=True)
class Form:
    sections: Sequence[Section]
    panels: Sequence[str]
    """Those that show the board, when as many play as can."""
    preset: str = ""
    """The preset under which the board matters, if it is not the first."""
    shuffle: str = ""
    """What a seed does; "" if the part has no `shuffled`."""
    unplayable: FieldPath = ()
    """The value to blame when a board reads well but the game refuses it."""
    blank: Values = field(default_factory=dict)
    """What an empty board starts with."""
    aids: Aids = Aids()
