"""The games in OpenSpiel. Importing this module registers each by name, as in `bygones_pa_ka`.

A game's parameters are `players`, `max_tokens`, `position` and its options. OpenSpiel needs a
longest game, so one that reaches `max_tokens` tokens, chance included, ends there with
returns of 0.
"""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from bygones.adapters.actions import token_limit, token_of
from bygones.adapters.observations import observation, size_of, split
from bygones.adapters.retelling import retold
from bygones.adapters.rewards import rewards
from bygones.core.box.registry import Named, all_named, find_box, find_named
from bygones.core.errors import OptionError, require_extra
from bygones.core.options import option_name
from bygones.core.play import story
from bygones.core.play.game import Game, local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE, REFEREE, Viewer
from bygones.core.setup import Setup

require_extra("openspiel", "pyspiel")

import pyspiel  # noqa: E402

__all__ = ["load_game", "register"]

MAX_RECALLED = 2000
"""A game has an information-state tensor if `max_tokens` is at most this: it holds every token."""
_OPENING = "opening"
_RESERVED = {ord(sign): quote(sign) for sign in ",=()"}
"""These have a meaning in a game's name, which holds its parameters."""


def load_game(game: str, players: int = 2, **options: object) -> Any:
    """`pyspiel.load_game` with the arguments of `bygones.new_game`, so with bools for yes and no.

    OpenSpiel itself allows each parameter one type, and ours is text.
    """
    declared = {option.name: option for option in find_box(game).options.OPTIONS}
    params = {option_name(name): value for name, value in options.items()}
    for name in params.keys() & declared.keys():
        params[name] = str(params[name]) if name == "board" else declared[name].read(params[name])
    return pyspiel.load_game(register(game), {"players": players, **params})


def register(game: str) -> str:
    """Offer a game that joined Bygones after this module was imported. Returns its name here."""
    named = find_named(game)
    game_type = _game_type(named, Setup.of(game, named.box.about.PLAYERS[0]))
    if game_type.short_name not in pyspiel.registered_names():
        # A class, because OpenSpiel holds on to it past Python's exit, when a function would crash.
        pyspiel.register_game(game_type, type("SpielGame", (SpielGame,), {"named": named}))
    return str(game_type.short_name)


def _game_type(named: Named, setup: Setup, max_tokens: int = MAX_TOKENS) -> Any:
    about, kinds = setup.box.about, pyspiel.GameType
    chance, information = kinds.ChanceMode, kinds.Information
    return kinds(
        short_name=f"bygones_{named.id.replace('-', '_')}",
        long_name=f"Bygones: {named.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if about.HAS_CHANCE else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION
            if setup.has_secrets
            else information.PERFECT_INFORMATION
        ),
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(about.PLAYERS),
        min_num_players=min(about.PLAYERS),
        provides_information_state_string=True,
        provides_information_state_tensor=max_tokens <= MAX_RECALLED,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(named),
    )


def _defaults(named: Named) -> dict[str, Any]:
    options = {option.name: option.default for option in named.box.options.OPTIONS} | named.options
    return {
        "players": named.box.about.PLAYERS[0],
        "max_tokens": MAX_TOKENS,
        "position": _OPENING,
        **options,
    }


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    named: Named

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        self.box, params = self.named.box, _defaults(self.named) | (params or {})
        options = dict(params)
        self.max_tokens = token_limit(options.pop("max_tokens"))
        if (position := options.pop("position")) != _OPENING:
            options["position"] = unquote(position)
            params["position"] = quote(options["position"], safe="")
        if "board" in options:
            for code, escape in _RESERVED.items():
                options["board"] = options["board"].replace(escape, chr(code))
            params["board"] = options["board"].translate(_RESERVED)
        self.setup = local_setup(self.box.id, options.pop("players"), options)
        actions = len(self.box.notation.TOKENS)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=actions if self.box.about.HAS_CHANCE else 0,
            num_players=self.setup.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.max_tokens,
        )
        super().__init__(_game_type(self.named, self.setup, self.max_tokens), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.max_tokens if self.box.about.HAS_CHANCE else 0

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "Observer":
        if not isinstance(kind, pyspiel.IIGObservationType):  # C++ may pass only `params`
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), kind or params
        if params or not kind.public_info:
            raise OptionError("an observer takes no parameters, and always sees what is public")
        return Observer(self.setup, kind, self.max_tokens)


def _load(name: str) -> Any:
    """Unpickling this function imports the module, and so registers the games."""
    return pyspiel.load_game(name)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serialises a state by copying its attributes."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.game = Game(game.setup)
        self._max_tokens = game.max_tokens
        self._seen: dict[Viewer, str] = {}

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if self.game.to_move == CHANCE else self.game.turn

    def is_terminal(self) -> bool:
        return self.game.result is not None or self.game.length >= self._max_tokens

    def returns(self) -> list[float]:
        return rewards(self.game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        codes = self.game.setup.box.codes
        return sorted((codes[token], odds) for token, odds in self.game.chances().items())

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.game.timeline.legal())

    def _apply_action(self, action: int) -> None:
        self.game.play(token_of(self.game.setup.box, action))

    def _action_to_string(self, player: int, action: int) -> str:
        return token_of(self.game.setup.box, action)

    def __str__(self) -> str:
        return " ".join(self.game.history)

    def tokens_seen(self, viewer: Viewer) -> list[str]:
        """The history as `viewer` saw it. It is worked out only when asked for, and then kept."""
        if not self.game.setup.has_secrets:
            return self.game.history
        seen = self._seen.get(viewer, "").split()
        for before, code, _ in self.game.timeline.steps(len(seen)):
            seen.append(story.token_as_seen(before, code, viewer))
        self._seen[viewer] = " ".join(seen)
        return seen

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state, with a history of its own, that `player` cannot tell from this one."""
        pairs = zip(self.game.history, self.tokens_seen(player), strict=True)
        hidden = [number for number, (token, seen) in enumerate(pairs) if token != seen]
        codes = retold(self.game, hidden, int(sampler() * 2**53)) if hidden else self.history()
        state: SpielState = self.get_game().new_initial_state()
        for code in codes:
            state.apply_action(code)
        state._seen[player] = self._seen.get(player, "")
        return state


class Observer:
    """Strings are a view as JSON and, with perfect recall, a second line of the tokens seen.

    A tensor is the observation and, with perfect recall, a section `tokens`: for each one so far,
    its action plus 1 over the number of actions, or -1 if it was not seen.
    """

    def __init__(self, setup: Setup, kind: Any, max_tokens: int) -> None:
        self._kind = kind
        own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._size, recalled = size_of(setup), max_tokens * kind.perfect_recall
        self.tensor, self.dict = None, {}
        if own and recalled <= MAX_RECALLED:
            self.tensor = np.zeros(self._size + recalled, np.float32)
            self.dict = split(Game(setup), self.tensor)
            if recalled:
                self.dict["tokens"] = self.tensor[self._size :]

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            return
        self.tensor[: self._size] = observation(state.game, player)
        if self._kind.perfect_recall:
            box, seen = state.game.setup.box, state.tokens_seen(player)
            actions, recalled = len(box.notation.TOKENS), self.dict["tokens"]
            recalled[: len(seen)] = [(box.codes.get(t, -actions - 1) + 1) / actions for t in seen]
            recalled[len(seen) :] = 0

    def string_from(self, state: SpielState, player: int) -> str:
        others = {pyspiel.PrivateInfoType.NONE: None, pyspiel.PrivateInfoType.ALL_PLAYERS: REFEREE}
        viewer = others.get(self._kind.private_info, player)
        view = json.dumps(state.game.view(viewer))
        if not self._kind.perfect_recall:
            return view
        return f"{view}\n{' '.join(state.tokens_seen(viewer))}"


for _named in all_named():
    register(_named.id)
