"""Who can take a seat in a simulation: a level, `level@nodes`, or a user's own bot.

That is written `module:name`, and then `:key=value` for each argument of its class or function.
"""

import hashlib
import inspect
import os
import re
from ast import literal_eval
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

from bygones.bots.levels import NAMES, PERFECT, Bot, bot, check_level, skill_of
from bygones.core.box import Box
from bygones.core.errors import BygonesError, OptionError, quoted, unknown
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.core.setup import Setup

MAX_NODES = 10**9
_ARGUMENT = re.compile(r":(?=\w+=)")

Player = str | Bot | Callable[..., Bot]
"""A name as on the command line, an object with `choose`, or a class or function that makes one."""


class BotError(BygonesError):
    """A user's bot cannot be loaded, raised an exception or chose an illegal token."""


@dataclass(frozen=True)
class Level:
    name: str
    level: str
    nodes: int | None
    shared = False

    def make(self, box: Box, seed: int) -> Bot:
        return bot(self.level, nodes=self.nodes or skill_of(box, self.level).nodes, seed=seed)

    def move(self, bot: Bot, game: Game) -> None:
        game.play(bot.choose(game))


@dataclass(frozen=True)
class OwnBot:
    name: str
    given: Any = None
    """None for a `module:name`, which each machine of a cluster imports for itself."""

    @property
    def source(self) -> Any:
        return _load(self.name) if self.given is None else self.given

    @cached_property
    def revision(self) -> str:
        """A hash of a `module:name`'s module, if its text can be had, and of files it is given."""
        if self.given is not None:  # its file is the caller's script, which changes for any reason
            return ""
        try:
            text = inspect.getsource(import_module(self.name.partition(":")[0].removesuffix(".py")))
        except (OSError, TypeError):
            return ""
        digest = hashlib.sha256(text.encode())
        for value in self.arguments.values():
            if isinstance(value, str) and os.path.isfile(value):  # noqa: PTH113  (it never raises)
                with suppress(OSError), Path(value).open("rb") as file:
                    hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()

    @cached_property
    def arguments(self) -> dict[str, object]:
        pairs = (pair.partition("=") for pair in _ARGUMENT.split(self.name)[1:])
        return {key: _value(text) for key, _, text in pairs} if self.given is None else {}

    @property
    def shared(self) -> bool:
        """Whether one object plays all the games, which must then take turns."""
        return hasattr(self.source, "choose") and not inspect.isclass(self.source)

    def make(self, box: Box, seed: int) -> Bot:
        source, given = self.source, self.arguments
        if given and self.shared:
            raise BotError(f"the bot {self.name} is already made, so it takes no arguments")
        try:
            made: Bot = source if self.shared else source(**_seed_for(source, seed) | given)
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot {self.name} could not be made: {fault(error)}") from error
        if not callable(getattr(made, "choose", None)):
            raise BotError(f"{self.name} is not a bot: it needs a method choose(game)")
        return made

    def move(self, bot: Bot, game: Game) -> None:
        """Play the bot's token, or raise `BotError` and leave the game as it was."""
        who = f"the bot {self.name}, at token {game.length + 1},"
        try:
            token = bot.choose(game.copy())  # it may leave its copy in any state
        except (Exception, SystemExit) as error:
            raise BotError(f"{who} raised {fault(error)}") from error
        try:
            game.play(token)
        except BygonesError as error:
            raise BotError(f"{who} chose a token that cannot be played: {error}") from None


Entrant = Level | OwnBot
RANDOM = Level("random", "random", None)


def read_entrant(player: Player) -> Entrant:
    if not isinstance(player, str):
        if not (callable(player) or hasattr(player, "choose")):
            raise BotError(f"{quoted(player)} is not a bot: it needs a method choose(game)")
        name = getattr(player, "name", None) or getattr(player, "__name__", type(player).__name__)
        return OwnBot(str(name), player)
    if ":" in player:
        _load(player.strip())
        return OwnBot(player.strip())
    level, at, nodes = (part.strip() for part in player.lower().partition("@"))
    if level not in (*NAMES, PERFECT):
        raise OptionError(
            f"{unknown('bot', level, (*NAMES, PERFECT))}, or name your own as module:name"
        )
    if not at or level in (RANDOM.level, PERFECT):
        return Level(level, level, None)
    budget = whole_number(f"the nodes of {level}", nodes, range(1, MAX_NODES + 1))
    return Level(f"{level}@{budget}", level, budget)


def distinct(given: Iterable[str]) -> tuple[str, ...]:
    """Bots that go by one name get their numbers."""
    names = list(given)
    while len(set(names)) < len(names):
        names = [f"{one} {n}" if names.count(one) > 1 else one for n, one in enumerate(names, 1)]
    return tuple(names)


def check_entrant(entrant: Entrant, setup: Setup) -> None:
    """`perfect` needs the solver's table."""
    if isinstance(entrant, Level):
        check_level(entrant.level, setup)


def fault(error: BaseException) -> str:
    """An exception in a user's code, on one line with its place."""
    frames = extract_tb(error.__traceback__)
    ours = str(Path(__file__).parents[1])
    theirs = [frame for frame in frames if not frame.filename.startswith((ours, "<frozen"))]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ") + place


def _load(spelt: str) -> Any:
    module, _, name = _ARGUMENT.split(spelt)[0].partition(":")
    if not all(word.isidentifier() for word in [*module.split("."), *name.split(".")]):
        raise BotError(f"write your own bot as module:name[:key=value], not {quoted(spelt)}")
    module = module.removesuffix(".py")
    try:
        home = import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            cause = f"there is no module {module} in this folder or on the Python path"
        else:
            cause = fault(error)
        raise BotError(f"the bot {spelt} cannot be loaded: {cause}") from error
    try:
        source = reduce(getattr, name.split("."), home)
    except AttributeError:
        raise BotError(f"the bot {spelt} cannot be loaded: {module} has no {name}") from None
    if not (callable(source) or hasattr(source, "choose")):
        raise BotError(f"{spelt} is not a bot: it needs a method choose(game)")
    return source


def _value(text: str) -> object:
    """A number, `True` or a quoted string as Python reads it. Anything else is text."""
    try:
        return literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _seed_for(maker: Callable[..., Any], seed: int) -> dict[str, int]:
    return {"seed": seed} if "seed" in inspect.signature(maker).parameters else {}
