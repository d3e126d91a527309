"""The contract: all that code outside `games/` may ask of a game. Each part is a module.

`S` is the game's own `Setup` and `P` its `Position`. A function that takes `rules` first is an
*operation*: it is compiled, so it keeps to what a kernel may do, and it knows a token by its
*code*, which is the token's index in `TOKENS`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:  # the front page reads every game's box, and must not wait for NumPy
    from collections.abc import Mapping, Sequence
    from random import Random

    from rich.console import RenderableType

    from bygones.core.box.controls import Controls
    from bygones.core.box.forms import Form
    from bygones.core.box.script import Script
    from bygones.core.box.skill import Skill
    from bygones.core.drawing.paper import Plate
    from bygones.core.drawing.scene import Gesture, Panel, Scene
    from bygones.core.events import Ending, Event, Refusal, View
    from bygones.core.files.fields import Fields
    from bygones.core.options import Option, Preset, Variant
    from bygones.core.seats import Seat, Viewer
    from bygones.core.structs import Floats, Ints, Structs

S = TypeVar("S", contravariant=True)
P = TypeVar("P", contravariant=True)

# What every game has


class AboutPart(Protocol):
    @property
    def TITLE(self) -> str: ...
    @property
    def YEAR(self) -> int: ...
    @property
    def STORY(self) -> str:
        """Two or three sentences for the front page."""

    @property
    def PLAYERS(self) -> Sequence[int]: ...
    @property
    def HAS_CHANCE(self) -> bool:
        """Whether anything is spun or drawn."""

    def seats(self, players: int, /) -> tuple[Seat, ...]: ...


class OptionsPart(Protocol[S]):
    @property
    def OPTIONS(self) -> Sequence[Option]: ...
    @property
    def Options(self) -> Any:
        """A `TypedDict` of the options' values, so that a misspelt one fails the type check."""

    def presets(self, players: int, /) -> Sequence[Preset]:
        """The named ways to play; the first changes no option."""

    def check(self, setup: S, /) -> None:
        """Raise `OptionError` if the options do not fit each other, the board or the players."""


class NotationPart(Protocol):
    @property
    def TOKENS(self) -> Sequence[str]:
        """Every token under any options."""

    @property
    def HELP(self) -> str:
        """The forms of the tokens, as a clause with examples."""

    def never_legal(self, text: str, /) -> Refusal | None:
        """Why lower-case text that has a token's form is not in `TOKENS`; None if malformed."""


class KernelPart(Protocol[S]):
    """The rules. `bygones.core.contract` has a usual `weight`, `pick` and `copy`."""

    @property
    def Rules(self) -> type:
        """A struct that extends `CommonRules`."""

    @property
    def State(self) -> type:
        """A struct that extends `CommonState`."""

    @property
    def MAX_LEGAL(self) -> int:
        """The most tokens that `legal` ever lists. Compiled code checks no bounds."""

    def prepare(self, setup: S, rules: Any, /) -> None:
        """Fill in the zeroed `rules`, whose common fields are set. Plain Python."""

    def start(self, rules: Any, state: Any, /) -> None:
        """Turn a zeroed `state` into the opening position."""

    def legal(self, rules: Any, state: Any, out: Ints, /) -> int:
        """List the legal tokens, or a chance step's outcomes, and count them.

        There is at least one, and `state` is left as it was. Not asked once the game is over.
        """

    def play(self, rules: Any, state: Any, token: int, /) -> None:
        """Play a token that is known to be legal."""

    def weight(self, rules: Any, state: Any, token: int, /) -> int:
        """How likely a chance step's outcome is, in proportion to the others."""

    def pick(self, rules: Any, state: Any, luck: int, scratch: Ints, /) -> int:
        """A token at random: any legal one as likely as another, and chance by its weights."""

    def copy(self, rules: Any, source: Any, target: Any, /) -> None:
        """Copy a state for a search. It may leave out what cannot affect further play."""


class NarrationPart(Protocol[P]):
    """Words that name a seat are made by `bygones.core.sentences.say`."""

    @property
    def ENDINGS(self) -> Sequence[Ending]:
        """Indexed by a finished state's `ending`."""

    def narrate(self, before: P, code: int, after: P, viewer: Viewer, /) -> list[Event]:
        """What the token did, told from what `viewer` may see. The `end` event is added later."""

    def refuse(self, position: P, code: int, /) -> Refusal:
        """Which rule a token breaks, given that the kernel does not list it and play goes on."""

    def prompt(self, position: P, /) -> str:
        """Whose turn it is and what to do, in one sentence that anyone may read."""


class ViewPart(Protocol[S, P]):
    def see(self, position: P, common: View, /) -> View:
        """`common` with this game's own keys, built from what `common["seat"]` may know."""

    def has_secrets(self, setup: S, /) -> bool:
        """Whether seats can know different things. If they can, the game needs `secrets`."""


# What some games need


class SecretsPart(Protocol[P]):
    def token_as_seen(self, before: P, code: int, viewer: Viewer, /) -> str:
        """The token's name or, for a chance token that `viewer` may not see, one such as `+?`."""

    def imagine(self, rules: Any, state: Any, seat: int, luck: int, /) -> None:
        """Deal anew all that `seat` cannot see, so that nothing of the true deal remains."""


class StandingPart(Protocol[P]):
    """For a game that puts players out. Without it all stay in, and the highest score leads."""

    def is_in(self, position: P, seat: int, /) -> bool: ...

    def leaders(self, position: P, seats: Sequence[int], /) -> Sequence[int]:
        """Which of `seats` win a game that a resigned seat's stand-in has ended; none in a draw."""


class BoardPart(Protocol):
    """For a game with a `board` option. Its shipped boards are `boards/NAME.toml`."""

    def read(self, fields: Fields, /) -> Any:
        """The game's own frozen plan of the board, from all keys but format, game and name."""

    def write(self, plan: Any, /) -> str:
        """Those keys as TOML."""


class PositionPart(Protocol[S, P]):
    def write(self, position: P, /) -> str:
        """One line with all that the future depends on, secrets included."""

    def read(self, setup: S, text: str, state: Any, /) -> None:
        """Fill in the zeroed `state`, or raise `OptionError` with what is impossible.

        Compiled code checks no bounds, so whatever is accepted must be safe to play from.
        """

    def sketch(self, setup: S, text: str, state: Any, /) -> None:
        """Like `read`, for a draft to draw and never to play: it may be impossible."""

    def controls(self, setup: S, /) -> Controls:
        """The tools and fields of the position editor."""


class DialectPart(Protocol[S]):
    """How other programs write this game. Each function raises `OptionError` for what it cannot."""

    @property
    def VARIANTS(self) -> Sequence[Variant]: ...

    def variant_in(self, tags: Mapping[str, str], /) -> Variant | None:
        """The one that a record's tags name, if any. Their names are in lower case."""

    def tagged(self, text: str, /) -> str:
        """A file that has no tags, with each FEN in it made into tags on the same line."""

    def position_of(self, setup: S, fen: str, /) -> str:
        """A FEN as this game's own position."""

    def respell(self, setup: S, lines: Sequence[str], /) -> Sequence[str]:
        """A whole game's lines of moves in our own tokens, leaving alone what it does not know."""


class DealingPart(Protocol[S]):
    def deal(self, setup: S, tokens: Sequence[str], rng: Random, /) -> list[str]:
        """`tokens` with each unseen one, such as `+?`, dealt so that all are legal, if possible."""

    def deal_again(self, rules: Any, state: Any, seats: int, luck: int, /) -> None:
        """Give new hands to the seats whose bits are set, whatever their old ones were."""


# The table, the book and the kit


class DrawingPart(Protocol[S]):
    def panels(self, setup: S, /) -> Sequence[Panel]: ...

    def scene(self, setup: S, view: Any, /) -> Scene:
        """`view` is the game's own, from `see`."""


class GesturesPart(Protocol[P]):
    def gestures(self, position: P, codes: Sequence[int], /) -> list[Gesture]:
        """For the legal `codes` of the seat to move."""

    def attempt(self, position: P, picks: Sequence[str], /) -> str:
        """The token that these picks would mean, legal or not, or "" if they mean none."""

    def chance_label(self, position: P, /) -> str:
        """The button that a player presses at this chance step; "" if it should just happen."""


class TerminalPart(Protocol[S]):
    def draw(self, setup: S, view: Any, /) -> RenderableType:
        """The board, in which sides differ by more than colour."""


class KitPart(Protocol[S]):
    @property
    def ASSEMBLY(self) -> Sequence[str]:
        """How to make the game from the pages, step by step."""

    def plates(self, setup: S, /) -> Sequence[Plate]:
        """In colour; the printer makes the black and white."""


class RulebookPart(Protocol[S]):
    """The text is `rulebook.toml`, beside this part."""

    def facts(self, setup: S, /) -> Mapping[str, object]:
        """What the text needs to know besides the players and the options."""


class GuidePart(Protocol):
    @property
    def SCRIPT(self) -> Script: ...


class WorkshopPart(Protocol):
    @property
    def FORM(self) -> Form: ...


class ShufflingPart(WorkshopPart, Protocol):
    """A workshop whose form has a `shuffle`."""

    def shuffled(self, seed: int, /) -> Any:
        """A plan, the same for the same seed."""


class AdvicePart(Protocol[P]):
    def reason(self, before: P, code: int, after: P, /) -> str:
        """A short sentence on what the move achieves, from what the mover knows."""


class ThemesPart(Protocol[P]):
    @property
    def THEMES(self) -> Mapping[str, str]:
        """What a puzzle can be about, in a few of the players' words, by id."""

    def theme(self, steps: Sequence[tuple[P, int, P]], /) -> str:
        """The id for a puzzle's best line: each code, between the positions before and after it."""


# Searches. A game has at most one of the three, and else gets tree search with random playouts.


class LookaheadPart(Protocol[S]):
    """For a game with no chance, secrets or partners, within `bygones.core.limits`."""

    @property
    def LEVELS(self) -> Mapping[str, Skill]: ...
    @property
    def Present(self) -> type:
        """A struct with all of a state that `copy_present` must keep."""

    def weights(self, setup: S, seed: int, /) -> Any:
        """A flat array for `evaluate`. Each search has a copy, in which that may keep its work."""

    def evaluate(self, rules: Any, state: Any, weights: Any, values: Ints, /) -> None:
        """Give each seat that is in a value: its chance goes as e to a thousandth of that."""

    def lead(self, rules: Any, state: Any, weights: Any, /) -> int:
        """With two seats in: the mover's value less the other's."""

    def is_in(self, rules: Any, state: Any, seat: int, /) -> bool:
        """Whether `seat` can still have a share of a game that goes on."""

    def generate_moves(
        self, rules: Any, state: Any, tactical_only: bool, tokens: Ints, priority: Ints, /
    ) -> int:
        """List the legal tokens, with a priority for each from 0 to 15, and count them.

        With `tactical_only`, list just those that would upset `evaluate`, such as captures.
        """

    def hash_key(self, rules: Any, state: Any, /) -> int:
        """63 scrambled bits for all that decides which tokens are legal and what they do."""

    def adjudicate(self, rules: Any, state: Any, /) -> None:
        """End a game that is as good as over."""

    def copy_present(self, rules: Any, source: Any, target: Any, /) -> None:
        """Copy from a state to a `Present`, or back again to undo the tokens of a search."""


class ExpectimaxPart(Protocol[S]):
    """For a game of luck between two sides, with no secrets."""

    @property
    def LEVELS(self) -> Mapping[str, Skill]: ...
    @property
    def SCRATCH(self) -> int:
        """How many single-precision numbers `evaluate` needs to work in."""

    def model(self, setup: S, /) -> Structs:
        """All that `evaluate` reads besides the rules, in an array of one that threads share."""

    def evaluate(self, rules: Any, model: Any, state: Any, scratch: Floats, /) -> float:
        """Seat 0's expected `share` of a game that goes on, without looking ahead."""

    def position_key(self, rules: Any, state: Any, /) -> int:
        """A number or a hash, from 1 to 2**60, of all that a state's future depends on."""


class SamplingPart(Protocol):
    """For a game of chance and secrets."""

    @property
    def LEVELS(self) -> Mapping[str, Skill]: ...

    def model(self) -> Structs:
        """One struct with the weights, and room to work. Each thread gets a copy."""

    def rollout_policy(self, rules: Any, state: Any, model: Any, /) -> int:
        """A sensible legal move, found quickly from what the seat to move knows."""

    def evaluate(self, rules: Any, state: Any, model: Any, chances: Floats, /) -> None:
        """Give each seat's expected share of a game in which a turn is about to begin."""


class EndgamePart(Protocol[S, P]):
    """Exact tables for a game of two that has `lookahead`. They are built when first probed."""

    def probe(self, position: P, /) -> int | None:
        """In how many turns, counting both seats', best play ends the game from a turn's start.

        Above 0 if the seat to move wins, below 0 if it loses, 0 for a draw, None if not known.
        """

    def serves_every_game(self, setup: S, /) -> bool:
        """Whether a table, once built, holds for all games of this set-up."""


# Solving, studies and learning


class SolvingPart(Protocol[S]):
    def table_size(self, setup: S, /) -> int:
        """How many chances there are. Raises `OptionError` for a set-up that it cannot solve."""

    def stages(self, setup: S, /) -> list[int]:
        """The parts of a sweep, best in this order."""

    def new_workspace(self, setup: S, /) -> Structs:
        """One thread's working space."""

    def improve(self, rules: Any, table: Floats, workspace: Any, stage: int, /) -> float:
        """Work out a stage's chances anew from those that follow; return the largest change."""

    def look_up(self, rules: Any, table: Floats, workspace: Any, state: Any, /) -> float:
        """Seat 0's chance in a game that goes on, just after a player's move."""


class TallyPart(Protocol[S]):
    """What a study counts in this game, beside what every game has."""

    @property
    def EVENTS(self) -> Mapping[str, str]:
        """Each event's name in result files, and its label: a plural that "a game" can follow."""

    @property
    def MAPS(self) -> Sequence[str]:
        """The title of each heat map."""

    def spots(self, setup: S, /) -> Sequence[str]:
        """The id in the drawing of each column of `heat`."""

    def note(
        self, rules: Any, before: Any, token: int, after: Any, events: Ints, heat: Ints, /
    ) -> None:
        """Add what a token did to `events[event]` and `heat[map, spot]`."""

    def loses_move(self, rules: Any, before: Any, token: int, after: Any, /) -> bool:
        """Whether a token means that the player on turn gets nowhere."""

    def under_way(self, rules: Any, state: Any, /) -> bool:
        """False while dealing or spinning for the start, which are not turns."""

    def progress(self, rules: Any, state: Any, seat: int, /) -> int:
        """How well a seat is doing, by what an onlooker would count. Partners have the same."""


class ObservationPart(Protocol[S]):
    """A seat's knowledge as numbers. `bygones.core.observing` has helpers."""

    def sections(self, setup: S, /) -> dict[str, tuple[int, ...]]:
        """Each section's shape, in the order of the vector."""

    def observe(self, rules: Any, state: Any, seat: int, out: Floats, /) -> None:
        """Fill the zeroed `out` with numbers from -1 to 1, from what `seat` may know."""
