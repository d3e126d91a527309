"""A game's box: the modules of its folder, found by name and imported when first needed.

Every game has a lid (its `__init__`), `options`, `kernel`, `notation`, `narration` and `view`.
Its other parts are optional. Those that only one feature reads are described with that feature.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol, cast

from bygones.core.errors import OptionError

if TYPE_CHECKING:
    from bygones.core.events import Ending, Event, Refusal, View
    from bygones.core.fields import Fields
    from bygones.core.options import Option, Preset
    from bygones.core.seats import Seat, Viewer
    from bygones.core.setup import Position, Setup


class Lid(Protocol):
    TITLE: str
    YEAR: int
    STORY: str
    """Two or three sentences for the home page."""
    PLAYERS: Sequence[int]
    HAS_CHANCE: bool
    """Whether anything is spun or drawn."""

    def seats(self, players: int, /) -> tuple[Seat, ...]: ...


class OptionsPart(Protocol):
    OPTIONS: Sequence[Option]

    def presets(self, players: int, /) -> Sequence[Preset]:
        """The named ways to play; the first changes no option."""

    def check(self, setup: Setup, /) -> None:
        """Raise `OptionError` if the options do not fit each other, the board or the players."""


class BoardPart(Protocol):
    """Needed by a game with a `board` option. Its shipped boards are `boards/NAME.toml`."""

    def read(self, fields: Fields, /) -> Any:
        """The game's own frozen plan of the board, from all keys but format, game and name."""

    def write(self, plan: Any, /) -> str:
        """Those keys as TOML."""


class KernelPart(Protocol):
    """The rules. Besides these names it has the operations of `bygones.core.contract`."""

    Rules: type
    State: type
    MAX_LEGAL: int

    def prepare(self, setup: Setup, rules: Any, /) -> None:
        """Fill in the zeroed `rules`, whose common fields are set. Plain Python."""


class NotationPart(Protocol):
    TOKENS: Sequence[str]
    """Every token under any options. Kernels know a token by its index here, its code."""
    HELP: str
    """The forms of the tokens, as a clause with examples."""

    def never_legal(self, text: str, /) -> Refusal | None:
        """Why lower-case text that has a token's form is not in `TOKENS`; None if malformed."""


class NarrationPart(Protocol):
    ENDINGS: Sequence[Ending]
    """Indexed by a finished state's `ending`."""

    def narrate(
        self, before: Position, code: int, after: Position, viewer: Viewer, /
    ) -> list[Event]:
        """What the token did, told from what `viewer` may see. The `end` event is added later."""

    def refuse(self, position: Position, code: int, /) -> Refusal:
        """Which rule a token breaks, given that the kernel does not list it and play goes on."""

    def prompt(self, position: Position, /) -> str:
        """Whose turn it is and what to do, in one sentence that anyone may read."""


class ViewPart(Protocol):
    def see(self, position: Position, common: View, /) -> View:
        """`common` with this game's own keys, built from what `common["seat"]` may know."""

    def has_secrets(self, setup: Setup, /) -> bool:
        """Whether seats can know different things."""

    def token_as_seen(self, before: Position, code: int, viewer: Viewer, /) -> str:
        """The token's name, or a stand-in such as `+?`. Only asked of a game with secrets."""


@dataclass(frozen=True)
class Box:
    id: str
    package: str

    def has(self, part: str) -> bool:
        return _exists(f"{self.package}.{part}")

    def part(self, part: str) -> Any:
        if not self.has(part):
            raise OptionError(f"{self.lid.TITLE} comes with no {part}")
        return _module(f"{self.package}.{part}")

    @cached_property
    def lid(self) -> Lid:
        return cast("Lid", import_module(self.package))

    @cached_property
    def options(self) -> OptionsPart:
        return cast("OptionsPart", self.part("options"))

    @cached_property
    def board(self) -> BoardPart:
        return cast("BoardPart", self.part("board"))

    @cached_property
    def kernel(self) -> KernelPart:
        return cast("KernelPart", self.part("kernel"))

    @cached_property
    def notation(self) -> NotationPart:
        return cast("NotationPart", self.part("notation"))

    @cached_property
    def narration(self) -> NarrationPart:
        return cast("NarrationPart", self.part("narration"))

    @cached_property
    def view(self) -> ViewPart:
        return cast("ViewPart", self.part("view"))

    @cached_property
    def codes(self) -> Mapping[str, int]:
        """The code of each token, by its name and by that name in lower case."""
        tokens = self.notation.TOKENS
        return {name: code for code, token in enumerate(tokens) for name in (token.lower(), token)}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.id, self.package)


_module = cache(import_module)


@cache
def _exists(module: str) -> bool:
    return find_spec(module) is not None


def _unpickle(game: str, package: str) -> Box:
    from bygones.core.registry import find_box, register_game  # the registry imports this module

    register_game(game, package)
    return find_box(game)
