"""A set-up: the game, player count, options and board on which a table has agreed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, cast

from typing_extensions import TypeVar

from bygones.core.boards import Board, shipped_board
from bygones.core.box import Box
from bygones.core.box.registry import Named, find_named, variants_of
from bygones.core.errors import OptionError, quoted, unknown
from bygones.core.files.text import clean_text
from bygones.core.limits import check_limits
from bygones.core.options import Value, cautions, changes, option_name
from bygones.core.seats import Seat
from bygones.core.sentences import say

if TYPE_CHECKING:
    from bygones.core.contract import CommonRules, CommonState
    from bygones.core.structs import Structs

OptionsT = TypeVar("OptionsT", bound=Mapping[str, object], default=Any, covariant=True)
PlanT = TypeVar("PlanT", default=Any, covariant=True)
SetupT = TypeVar("SetupT", bound="Setup", default="Setup", covariant=True)
RulesT = TypeVar("RulesT", default="CommonRules", covariant=True)
StateT = TypeVar("StateT", default="CommonState", covariant=True)

MAX_POSITION = 20_000
CUSTOM = "custom"
"""The value of the `board` option for a board that does not ship."""


@dataclass(frozen=True)
class Setup(Generic[OptionsT, PlanT]):
    """Immutable and hashable. Make one with `Setup.of`, which checks it.

    A game names the types of its own options and plan: `Setup[Options, Plan]`.
    """

    box: Box[Setup, Position]
    players: int
    values: tuple[Value, ...]
    board: Board | None
    position: str | None = None
    """Where the game starts, as the game itself writes it; None for the usual opening."""

    @staticmethod
    def of(game: str, players: object = 2, options: Mapping[str, object] | None = None) -> Setup:
        """`board` is a shipped board's name or a `Board`, never a path: input may be a client's.

        Beside the options, `position` may say where the game starts. They override a variant's.
        """
        box = (named := find_named(game)).box
        counts = [str(count) for count in box.about.PLAYERS]
        if str(players).strip() not in counts:
            facts = {"game": box.about.TITLE, "counts": counts, "given": quoted(players)}
            raise OptionError(say("{game} is for {counts:or} players, not {given}", **facts))
        declared = {option.name: option for option in box.options.OPTIONS}
        values = {name: option.default for name, option in declared.items()} | named.options
        board = position = None
        for spelt, given in (options or {}).items():
            name = option_name(spelt)
            if name == "position" and name not in declared:
                position = given
            elif name not in declared:
                raise OptionError(
                    unknown(say("{game} option", game=box.about.TITLE), spelt, declared)
                )
            elif name == "board" and isinstance(given, Board):
                values[name], board = CUSTOM, given
            else:
                values[name] = declared[name].read(given)
        if board is None and "board" in values:
            board = shipped_board(box, str(values["board"]))
        if board and board.box != box:
            raise OptionError(
                say(
                    "that board is for {other}, not {game}",
                    other=board.box.about.TITLE,
                    game=box.about.TITLE,
                )
            )
        setup = Setup(box, int(str(players)), tuple(values.values()), board)
        box.options.check(setup)
        return setup if position is None else setup.starting_at(position)

    def starting_at(self, position: object) -> Setup:
        """The same set-up from another position, which is checked."""
        if not isinstance(position, str):
            raise OptionError(f"position must be a line of text, not {quoted(position)}")
        if len(position) > MAX_POSITION:
            raise OptionError(
                say("the position is over the limit of {most:,} characters", most=MAX_POSITION)
            )
        draft = replace(self, position=self.own_position(" ".join(clean_text(position).split())))
        return replace(self, position=self.box.position.write(draft.snapshot(draft.first_state)))

    def own_position(self, text: str) -> str:
        """In the game's own entries, if it is another program's FEN."""
        is_fen = "/" in text and "=" not in text and self.box.has("dialect")
        return self.box.dialect.position_of(self, text) if is_fen else text

    @cached_property
    def named(self) -> Named:
        """The variant whose players and options these are, or else the game. It has the title."""
        for one in variants_of(self.box):
            fits = one.options.items() <= self.options.items()
            if fits and one.variant and one.variant.players == self.players:
                return one
        return Named(self.box)

    @property
    def changed_options(self) -> dict[str, Value]:
        """Those that are not at their default."""
        declared = zip(self.box.options.OPTIONS, self.values, strict=True)
        return {option.name: value for option, value in declared if value != option.default}

    @property
    def house_rules(self) -> list[str]:
        """The label of each option that is not as usual in the game of this name."""
        others = (one for one in self.box.options.OPTIONS if one.name not in self.named.options)
        return changes(others, self.options)

    @cached_property
    def options(self) -> OptionsT:
        """Every option's value, in the order declared."""
        names = (option.name for option in self.box.options.OPTIONS)
        return cast("OptionsT", dict(zip(names, self.values, strict=True)))

    @property
    def custom_board(self) -> Board | None:
        return self.board if self.options.get("board") == CUSTOM else None

    @property
    def plan(self) -> PlanT:
        """The game's own description of the board."""
        return cast("PlanT", self.board and self.board.plan)

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return self.box.about.seats(self.players)

    @property
    def cautions(self) -> list[str]:
        """What is known to be lopsided about this set-up, to be said before it starts."""
        if self.position is not None:
            return []
        return cautions(self.box.options.OPTIONS, self.options, self.players)

    @cached_property
    def has_secrets(self) -> bool:
        return self.box.view.has_secrets(self)

    @cached_property
    def rules(self) -> Structs:
        """The kernel's `Rules`, in an array of one. All games of this set-up share it."""
        from bygones.core.structs import new  # NumPy is slow to import

        check_limits(self.box, self.players, has_secrets=self.has_secrets)
        rules = new(self.box.kernel.Rules)
        rules[0].players = self.players
        rules[0].sides[: self.players] = [seat.side for seat in self.seats]
        self.box.kernel.prepare(self, rules[0])
        return rules

    @cached_property
    def first_state(self) -> Structs:
        """The state that every game of this set-up starts from, in an array of one. Never write."""
        from bygones.core.structs import new

        state = new(self.box.kernel.State)
        if self.position is None:
            self.box.kernel.start(self.rules[0], state[0])
        else:
            self.box.position.read(self, self.position, state[0])
        return state

    def snapshot(self, state: Structs) -> Position:
        """The position of a state that will not change."""
        from bygones.core.structs import Snapshot

        fields: Any = Snapshot(state[0])
        return Position(self, self.rules_snapshot, fields)

    @cached_property
    def rules_snapshot(self) -> Any:
        from bygones.core.structs import Snapshot

        return Snapshot(self.rules[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return Setup, (self.box, self.players, self.values, self.board, self.position)


class Position(NamedTuple, Generic[SetupT, RulesT, StateT]):
    """A moment of a game, as its parts read it. They may call kernel functions on it uncompiled.

    A game names its own types: `Position[Setup, Rules, State]`.
    """

    setup: SetupT
    rules: RulesT
    state: StateT
