"""A game's box: the parts that it is made of, each imported when it is first needed."""

# ruff: noqa: RUF009 - `_optional` makes a field

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Literal, get_args

from typing_extensions import TypeVar

from bygones.core.box import parts
from bygones.core.box.checks import check_part
from bygones.core.errors import OptionError

S = TypeVar("S", default=Any)
P = TypeVar("P", default=Any)

PartName = Literal[
    "about", "options", "notation", "kernel", "narration", "view", "secrets", "standing", "board",
    "position", "dialect", "dealing", "drawing", "gestures", "terminal", "kit", "rulebook", "guide",
    "workshop", "advice", "lookahead", "expectimax", "sampling", "endgame", "solving", "tally",
    "observation", "themes",
]  # fmt: skip
PART_NAMES: tuple[PartName, ...] = get_args(PartName)


def _optional() -> Any:
    """A plain default would stay on the class, where it would hide `Box.__getattr__`."""
    return field(default_factory=lambda: None)


@dataclass(kw_only=True, eq=False, repr=False)
class Parts(Generic[S, P]):
    """What a game's module `box` names `PARTS`. The type check holds each to its protocol."""

    about: parts.AboutPart
    options: parts.OptionsPart[S]
    notation: parts.NotationPart
    kernel: parts.KernelPart[S]
    narration: parts.NarrationPart[P]
    view: parts.ViewPart[S, P]
    secrets: parts.SecretsPart[P] = _optional()
    standing: parts.StandingPart[P] = _optional()
    board: parts.BoardPart = _optional()
    position: parts.PositionPart[S, P] = _optional()
    dialect: parts.DialectPart[S] = _optional()
    dealing: parts.DealingPart[S] = _optional()
    drawing: parts.DrawingPart[S] = _optional()
    gestures: parts.GesturesPart[P] = _optional()
    terminal: parts.TerminalPart[S] = _optional()
    kit: parts.KitPart[S] = _optional()
    rulebook: parts.RulebookPart[S] = _optional()
    guide: parts.GuidePart = _optional()
    workshop: parts.WorkshopPart = _optional()
    advice: parts.AdvicePart[P] = _optional()
    themes: parts.ThemesPart[P] = _optional()
    lookahead: parts.LookaheadPart[S] = _optional()
    expectimax: parts.ExpectimaxPart[S] = _optional()
    sampling: parts.SamplingPart = _optional()
    endgame: parts.EndgamePart[S, P] = _optional()
    solving: parts.SolvingPart[S] = _optional()
    tally: parts.TallyPart[S] = _optional()
    observation: parts.ObservationPart[S] = _optional()


class Box(Parts[S, P]):
    """Asking for a part that the game lacks raises `OptionError`, so ask `has` first."""

    def __init__(self, game: str, package: str, modules: Mapping[str, str]) -> None:
        self.id, self.package, self._modules = game, package, modules

    def __repr__(self) -> str:
        return f"<Box {self.id}>"

    def has(self, name: PartName) -> bool:
        return name in self._modules

    def module_of(self, name: PartName) -> str:
        """The name of the module that holds a part."""
        if not self.has(name):
            raise OptionError(f"{self.about.TITLE} comes with no {name}")
        return self._modules[name]

    @cached_property
    def codes(self) -> Mapping[str, int]:
        """The code of each token, by its name and by that name in lower case."""
        tokens = self.notation.TOKENS
        return {name: code for code, token in enumerate(tokens) for name in (token.lower(), token)}

    if not TYPE_CHECKING:  # or a misspelt part would pass the type check

        def __getattr__(self, name):
            if name not in PART_NAMES:
                raise AttributeError(name)
            module = import_module(self.module_of(name))
            check_part(self.id, name, module)
            setattr(self, name, module)
            return module
