"""A game in play: the public face of the kernels."""

from __future__ import annotations

import os
import random
from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, Protocol, SupportsIndex

from bygones.core.boards import read_board_file
from bygones.core.errors import BygonesError, IllegalTokenError, MalformedTokenError, quoted
from bygones.core.events import Event, Outcome, View
from bygones.core.options import Value, option_name
from bygones.core.play import story
from bygones.core.play.record import write_record
from bygones.core.play.showing import picture
from bygones.core.play.spelling import code_of, tidy
from bygones.core.play.standing import AGREED_DRAW, Declared, Standing, result, side_of, standings
from bygones.core.play.timeline import Timeline
from bygones.core.play.turns import Turn, turns
from bygones.core.seats import CHANCE, OVER, REFEREE, Viewer
from bygones.core.sentences import say
from bygones.core.setup import Setup

_LONGEST_REFUSED = 40
_system_chance = random.SystemRandom()


class Chance(Protocol):
    """A `random.Random`, a NumPy `Generator`, or anything else with their `random`."""

    def random(self) -> float: ...


class Game:
    """One game in play. Make it with `new_game` or `read_record`.

    It is the referee and knows every hand: show a player `view(seat)` and `events(seat=seat)`.
    `setup`, `timeline` and `declared` are the package's own and may change between releases.
    """

    def __init__(self, setup: Setup, timeline: Timeline | None = None) -> None:
        self.setup = setup
        self.timeline = timeline or Timeline(setup)
        self.tags: dict[str, str] = {}
        """A record's other tags, such as names and a date. They do not affect play."""
        self.notices: list[str] = []
        """What the reader of its record wants known, such as that unseen tiles were dealt anew."""
        self.declared = Declared()
        self._names, self._codes = setup.box.notation.TOKENS, setup.box.codes

    @property
    def id(self) -> str:
        return self.setup.box.id

    @property
    def players(self) -> int:
        return self.setup.players

    @property
    def rules(self) -> dict[str, Value]:
        """The value of every option."""
        return dict(self.setup.options)

    @property
    def to_move(self) -> int | None:
        """A seat, `CHANCE`, or None once the game is over."""
        seat = self.timeline.words[0]
        return None if seat == OVER else seat

    @property
    def turn(self) -> int:
        """The seat whose turn it is: at a chance step, the one that spins or draws."""
        return self.timeline.words[1]

    @property
    def history(self) -> list[str]:
        """Every token so far, chance and hidden draws included."""
        return self.timeline.tokens()

    @property
    def length(self) -> int:
        """How many tokens have been played."""
        return len(self.timeline.codes)

    @property
    def scores(self) -> list[int]:
        scores: list[int] = self.timeline.state["scores"][0, : self.players].tolist()
        return scores

    @property
    def outcome(self) -> Outcome | None:
        return None if self.timeline.count else story.outcome(self.timeline.position())

    @property
    def result(self) -> Outcome | None:
        """The outcome, or one that was declared. Nobody who has resigned is among its winners."""
        resigned, declared, length, _, late, _ = self.declared
        if declared and length == self.length:
            return declared
        return result(self.timeline.position(), resigned, late) if resigned else self.outcome

    @property
    def standing(self) -> list[Standing]:
        """For each seat: `"in"`, `"out"` or `"resigned"`."""
        return standings(self.timeline.position(), self.declared.resigned)

    @property
    def times(self) -> dict[int, float]:
        """By a token's index in `history`, the seconds on its seat's clock after it, if known."""
        return dict(self.declared.times)

    def turns(self) -> list[Turn]:
        """The history cut into turns, each with its `seat`, `start`, `stop` and `number`."""
        return turns(self.timeline)

    def position(self) -> str:
        """One line of text, hidden hands included, from which `new_game` can start."""
        return self.setup.box.position.write(self.timeline.position())

    def resign(self, seat: int) -> None:
        """Give up for `seat` and its partners. While two other sides are in, play goes on."""
        self._require_no_result()
        if seat not in range(self.players):
            raise BygonesError(f"there is no seat {seat!r}: seats are 0 to {self.players - 1}")
        if self.standing[seat] is not Standing.IN:
            raise BygonesError(
                say("{name} is no longer in the game", name=self.setup.seats[seat].name)
            )
        resigned = tuple(sorted({*self.declared.resigned, *side_of(self.setup, seat)}))
        self.declared = self.declared._replace(resigned=resigned, result=None, result_tag="")

    def agree_draw(self) -> None:
        """End the game as a draw, which is then its `result` unless more tokens are played."""
        self._require_no_result()
        self.declared = self.declared._replace(
            result=AGREED_DRAW, length=self.length, result_tag=""
        )

    def legal_moves(self) -> list[str]:
        """The legal tokens: at a chance step its outcomes, and none once the game is over."""
        line, names = self.timeline, self._names
        return [names[code] for code in line.listed[: line.count]]

    def chances(self) -> dict[str, float]:
        """Each outcome's probability at a chance step; empty at any other."""
        if self.to_move != CHANCE:
            return {}
        weights = self.timeline.weights()
        total = sum(weights)
        return {token: w / total for token, w in zip(self.legal_moves(), weights, strict=True)}

    def play(self, token: str) -> None:
        """Play one token, or raise and change nothing. The game never spins by itself."""
        try:
            code = self._codes[token]
        except (KeyError, TypeError):
            code = self._read(token)
        if not self.timeline.advance(code):
            raise IllegalTokenError(
                self._names[code], *story.refusal(self.timeline.position(), code)
            )

    def spin(self, rng: Chance | None = None) -> str:
        """Play one chance token, by one number from `rng` or from the system, and return it."""
        if self.to_move != CHANCE:
            raise BygonesError(
                say(
                    "there is nothing to spin or draw: the game is over"
                    if self.to_move is None
                    else "there is nothing to spin or draw: it is a player's move"
                )
            )
        if rng is not None and not callable(getattr(rng, "random", None)):
            raise BygonesError(f"rng must be a generator such as random.Random(5), not {rng!r}")
        line = self.timeline
        reach = list(accumulate(line.weights()))
        landed = (rng or _system_chance).random() * reach[-1]
        code = line.listed[bisect_right(reach, landed, hi=line.count - 1)]
        line.advance(code)
        return self._names[code]

    def undo(self) -> str:
        """Take back the last token, of whatever kind, and return it."""
        if not self.length:
            raise BygonesError("there is nothing to undo")
        token = self._names[self.timeline.codes[-1]]
        self.timeline.rewind(self.length - 1)
        self.declared = self.declared.taken_back(self.declared.resigned, self.length)
        return token

    def copy(self, length: int | None = None) -> Game:
        """An independent copy of this game, or of its first `length` tokens.

        A copy that stops short knows nothing of resigning or an agreed draw.
        """
        if length is not None and not 0 <= _whole("length", length) <= self.length:
            raise BygonesError(f"the game has {self.length} tokens, so it cannot stop at {length}")
        twin = Game(self.setup, self.timeline.copy(self.length if length is None else length))
        twin.tags = dict(self.tags)
        twin.notices = list(self.notices)
        twin.declared = (
            self.declared
            if twin.length == self.length
            else self.declared.taken_back((), twin.length)
        )
        return twin

    def after(self, *tokens: str) -> Game:
        """A copy in which these tokens have been played."""
        twin = self.copy()
        for token in tokens:
            twin.play(token)
        return twin

    def view(self, seat: Viewer) -> View:
        """What `seat` may know, as a dict fit for JSON. None is a spectator."""
        return story.view(self.timeline.position(), self._viewer(seat))

    def events(self, number: int = -1, seat: Viewer = REFEREE) -> list[Event]:
        """What `history[number]` did, as `seat` may know it; by default, holding nothing back."""
        if not -max(self.length, 1) <= _whole("number", number) < self.length:
            raise BygonesError(f"the game has {self.length} tokens, so none is number {number}")
        if not self.length:
            return []
        return story.events(*next(self.timeline.steps(number % self.length)), self._viewer(seat))

    def to_record(self, seat: Viewer = REFEREE) -> str:
        """The game as text, with what `seat` may know; by default, hidden draws and all."""
        viewer = self._viewer(seat)
        return write_record(self.timeline, self.tags, self.declared, self.result, viewer)

    def __repr__(self) -> str:
        return f"<Game {self.id}, {self.players} players, {self.length} tokens>"

    def _repr_svg_(self) -> str | None:
        if not self.setup.box.has("drawing"):
            return None
        return picture(self.setup, self.view(self.turn)).replace("<svg ", '<svg width="480" ', 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.setup,), (self.history, dict(self.tags), self.declared)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        history, self.tags, self.declared = state
        for token in history:
            self.play(token)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def _require_no_result(self) -> None:
        if self.result:
            raise BygonesError(say("the game is over"))

    def _viewer(self, seat: Viewer) -> Viewer:
        if seat not in (None, REFEREE, *range(self.players)):
            raise BygonesError(f"there is no seat {seat!r}: seats are 0 to {self.players - 1}")
        return None if seat is None else int(seat)

    def _read(self, token: object) -> int:
        """The code of a token as a person typed it."""
        notation = self.setup.box.notation
        if isinstance(token, str):
            if (code := code_of(self.setup.box, token)) is not None:
                return code
            if refusal := notation.never_legal(text := tidy(token[:_LONGEST_REFUSED]).lower()):
                raise IllegalTokenError(text, *refusal)
        facts = {"token": quoted(token), "title": self.setup.named.title, "help": notation.HELP}
        raise MalformedTokenError(say("{token} is not a move in {title}: {help}", **facts))


def _whole(name: str, given: object) -> int:
    if not isinstance(given, SupportsIndex):
        raise BygonesError(f"{name} must be a whole number, not {given!r}")
    return given.__index__()


def new_game(game: str, players: int = 2, **options: object) -> Game:
    """Start a game. `board` is a shipped board's name or the path of a board file.

    `position` is a line from `Game.position`, to start from in place of the opening.
    """
    if all(type(value) in (str, int) for value in (game, players, *options.values())):
        options = {option_name(name): value for name, value in options.items()}
        if not is_path(options.get("board")):
            return Game(_usual_setup(game, players, *options.items()))
    return Game(local_setup(game, players, options))


def local_setup(game: str, players: object, options: Mapping[str, object]) -> Setup:
    """`Setup.of` for a user of this machine, who may name a board file."""
    chosen: dict[str, Any] = {option_name(name): value for name, value in options.items()}
    if is_path(chosen.get("board")):
        chosen["board"] = read_board_file(chosen["board"])
    return Setup.of(game, players, chosen)


@lru_cache(maxsize=256)
def _usual_setup(game: str, players: int, *options: tuple[str, object]) -> Setup:
    return Setup.of(game, players, dict(options))


def is_path(board: object) -> bool:
    """A shipped board's name has no dot or slash."""
    return isinstance(board, os.PathLike) or (
        isinstance(board, str) and any(sign in board for sign in "./\\")
    )
