"""A set-up: the game, player count, options and board on which a table has agreed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from bygones.core.boards import Board, shipped_board
from bygones.core.box import Box
from bygones.core.errors import OptionError, quoted, unknown
from bygones.core.options import Value, option_name
from bygones.core.registry import find_box
from bygones.core.seats import Seat

if TYPE_CHECKING:
    from bygones.core.structs import Snapshot, Structs

CUSTOM = "custom"
"""The value of the `board` option for a board that does not ship."""


@dataclass(frozen=True)
class Setup:
    """Immutable and hashable. Make one with `Setup.of`, which checks it."""

    box: Box
    players: int
    values: tuple[Value, ...]
    board: Board | None

    @staticmethod
    def of(game: str, players: object = 2, options: Mapping[str, object] | None = None) -> Setup:
        """`board` is a shipped board's name or a `Board`, never a path: input may be a client's."""
        box = find_box(game)
        counts = [str(count) for count in box.lid.PLAYERS]
        if str(players).strip() not in counts:
            allowed = " or ".join(filter(None, [", ".join(counts[:-1]), counts[-1]]))
            raise OptionError(f"{box.lid.TITLE} is for {allowed} players, not {quoted(players)}")
        declared = {option.name: option for option in box.options.OPTIONS}
        values = {name: option.default for name, option in declared.items()}
        board = None
        for spelt, given in (options or {}).items():
            name = option_name(spelt)
            if name not in declared:
                raise OptionError(unknown(f"{box.lid.TITLE} option", spelt, declared))
            if name == "board" and isinstance(given, Board):
                values[name], board = CUSTOM, given
            else:
                values[name] = declared[name].read(given)
        if board is None and "board" in values:
            board = shipped_board(box, str(values["board"]))
        if board and board.box != box:
            raise OptionError(f"that board is for {board.box.lid.TITLE}, not {box.lid.TITLE}")
        setup = Setup(box, int(str(players)), tuple(values.values()), board)
        box.options.check(setup)
        return setup

    @cached_property
    def options(self) -> Mapping[str, Value]:
        """Every option's value, in the order declared."""
        return {o.name: v for o, v in zip(self.box.options.OPTIONS, self.values, strict=True)}

    @property
    def custom_board(self) -> Board | None:
        return self.board if self.options.get("board") == CUSTOM else None

    @property
    def plan(self) -> Any:
        """The game's own description of the board."""
        return self.board and self.board.plan

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return self.box.lid.seats(self.players)

    @cached_property
    def has_secrets(self) -> bool:
        return self.box.view.has_secrets(self)

    @cached_property
    def rules(self) -> Structs:
        """The kernel's `Rules`, in an array of one. All games of this set-up share it."""
        from bygones.core.structs import new  # NumPy is slow to import

        rules = new(self.box.kernel.Rules)
        rules[0].players = self.players
        rules[0].sides[: self.players] = [seat.side for seat in self.seats]
        self.box.kernel.prepare(self, rules[0])
        return rules

    @cached_property
    def rules_snapshot(self) -> Snapshot:
        from bygones.core.structs import Snapshot

        return Snapshot(self.rules[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return Setup, (self.box, self.players, self.values, self.board)


class Position(NamedTuple):
    """A moment of a game, as its parts read it. They may call kernel functions on it uncompiled."""

    setup: Setup
    rules: Any
    state: Any
