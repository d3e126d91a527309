"""A game's box: the parts that it is made of, each imported when it is first needed.

A game declares them in its module `box`, as a subclass of `Box` named `BOX`. The type check then
holds each part against its protocol in `parts`, and so does the loading of the part.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Generic, Literal, get_args

from typing_extensions import TypeVar

from bygones.core.box.checks import check_names, check_part
from bygones.core.box.parts import (
    AboutPart,
    AdvicePart,
    BoardPart,
    DealingPart,
    DialectPart,
    DrawingPart,
    EndgamePart,
    ExpectimaxPart,
    GesturesPart,
    GuidePart,
    KernelPart,
    KitPart,
    LookaheadPart,
    NarrationPart,
    NotationPart,
    ObservationPart,
    OptionsPart,
    PositionPart,
    RulebookPart,
    SamplingPart,
    SecretsPart,
    SolvingPart,
    StandingPart,
    TallyPart,
    TerminalPart,
    ViewPart,
    WorkshopPart,
)
from bygones.core.errors import OptionError

S = TypeVar("S", default=Any)
P = TypeVar("P", default=Any)
T = TypeVar("T")

PartName = Literal[
    "about",
    "options",
    "notation",
    "kernel",
    "narration",
    "view",
    "secrets",
    "standing",
    "board",
    "position",
    "dialect",
    "dealing",
    "drawing",
    "gestures",
    "terminal",
    "kit",
    "rulebook",
    "guide",
    "workshop",
    "advice",
    "lookahead",
    "expectimax",
    "sampling",
    "endgame",
    "solving",
    "tally",
    "observation",
]
PART_NAMES: tuple[PartName, ...] = get_args(PartName)


def part(load: Callable[[Any], T]) -> "cached_property[T]":
    """Declare a part by a method that imports it."""

    @wraps(load)
    def checked(box: "Box") -> T:
        module = load(box)
        check_part(box.id, load.__name__, module)
        return module

    return cached_property(checked)


@dataclass(frozen=True)
class Box(ABC, Generic[S, P]):
    """Asking for a part that the game lacks raises `OptionError`, so ask `has` first."""

    id: str
    package: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        declared = [name for name, one in vars(cls).items() if isinstance(one, cached_property)]
        check_names(cls.__name__, declared, PART_NAMES)

    def has(self, name: PartName) -> bool:
        return getattr(type(self), name) is not getattr(Box, name)

    def module_of(self, name: PartName) -> str:
        """The name of the module that holds a part."""
        return str(getattr(self, name).__name__)

    @cached_property
    def codes(self) -> Mapping[str, int]:
        """The code of each token, by its name and by that name in lower case."""
        tokens = self.notation.TOKENS
        return {name: code for code, token in enumerate(tokens) for name in (token.lower(), token)}

    def _lacks(self, name: str) -> OptionError:
        return OptionError(f"{self.about.TITLE} comes with no {name}")

    @part
    @abstractmethod
    def about(self) -> AboutPart: ...

    @part
    @abstractmethod
    def options(self) -> OptionsPart[S]: ...

    @part
    @abstractmethod
    def notation(self) -> NotationPart: ...

    @part
    @abstractmethod
    def kernel(self) -> KernelPart[S]: ...

    @part
    @abstractmethod
    def narration(self) -> NarrationPart[P]: ...

    @part
    @abstractmethod
    def view(self) -> ViewPart[S, P]: ...

    @part
    def secrets(self) -> SecretsPart[P]:
        raise self._lacks("secrets")

    @part
    def standing(self) -> StandingPart[P]:
        raise self._lacks("standing")

    @part
    def board(self) -> BoardPart:
        raise self._lacks("board")

    @part
    def position(self) -> PositionPart[S, P]:
        raise self._lacks("position")

    @part
    def dialect(self) -> DialectPart[S]:
        raise self._lacks("dialect")

    @part
    def dealing(self) -> DealingPart[S]:
        raise self._lacks("dealing")

    @part
    def drawing(self) -> DrawingPart[S]:
        raise self._lacks("drawing")

    @part
    def gestures(self) -> GesturesPart[P]:
        raise self._lacks("gestures")

    @part
    def terminal(self) -> TerminalPart[S]:
        raise self._lacks("terminal")

    @part
    def kit(self) -> KitPart[S]:
        raise self._lacks("kit")

    @part
    def rulebook(self) -> RulebookPart[S]:
        raise self._lacks("rulebook")

    @part
    def guide(self) -> GuidePart:
        raise self._lacks("guide")

    @part
    def workshop(self) -> WorkshopPart:
        raise self._lacks("workshop")

    @part
    def advice(self) -> AdvicePart[P]:
        raise self._lacks("advice")

    @part
    def lookahead(self) -> LookaheadPart[S]:
        raise self._lacks("lookahead")

    @part
    def expectimax(self) -> ExpectimaxPart[S]:
        raise self._lacks("expectimax")

    @part
    def sampling(self) -> SamplingPart:
        raise self._lacks("sampling")

    @part
    def endgame(self) -> EndgamePart[P]:
        raise self._lacks("endgame")

    @part
    def solving(self) -> SolvingPart[S]:
        raise self._lacks("solving")

    @part
    def tally(self) -> TallyPart[S]:
        raise self._lacks("tally")

    @part
    def observation(self) -> ObservationPart[S]:
        raise self._lacks("observation")
