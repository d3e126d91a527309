"""The games as Gymnasium environments: one agent, with bots in the other seats.

Importing this module registers each by name, as in `bygones/pa-ka-v1`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bygones.adapters.actions import mask_of, token_limit, token_of
from bygones.adapters.episodes import game_for_reset
from bygones.adapters.observations import Vector, bound_of, observation, size_of
from bygones.adapters.rendering import render, render_modes
from bygones.adapters.rewards import rewards
from bygones.bots.levels import Bot, bot, check_level, skill_of
from bygones.core.box.registry import all_named, find_named
from bygones.core.errors import BygonesError, IllegalTokenError, OptionError, quoted, require_extra
from bygones.core.options import whole_number
from bygones.core.play.game import Game, local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE

require_extra("gymnasium", "gymnasium")

import gymnasium  # noqa: E402
from gymnasium import spaces  # noqa: E402
from gymnasium.envs.registration import EnvSpec  # noqa: E402

__all__ = ["env"]

_ID = "bygones/{}-v1"
_MOST_STARTS = 1000


def env(
    game: str,
    players: int = 2,
    opponent: str | Bot = "casual",
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    max_tokens: int = MAX_TOKENS,
    **options: object,
) -> "Environment":
    """The agent takes `seat`, or one at random in each episode, and `opponent` all the others.

    `opponent` is a level, or any object with `choose(game)`. An illegal action ends the episode
    with a reward of -1, since Gymnasium's own checks play without the mask.
    """
    table = Game(local_setup(game, players, options))
    made = Environment(table, opponent, seat, render_mode, token_limit(max_tokens))
    arguments = {"opponent": opponent, "seat": seat, "render_mode": render_mode, **options}
    arguments |= {"game": game, "players": players, "max_tokens": max_tokens}
    made.spec = EnvSpec(_ID.format(find_named(game).id), f"{__name__}:env", kwargs=arguments)
    return made


class Environment(gymnasium.Env[Vector, np.int64]):
    def __init__(
        self,
        game: Game,
        opponent: str | Bot,
        seat: int | None,
        render_mode: str | None,
        max_tokens: int,
    ) -> None:
        setup = self._setup = game.setup
        if not (isinstance(opponent, str) or hasattr(opponent, "choose")):
            raise OptionError(f"opponent must be a level or a bot, not {quoted(opponent)}")
        self._opponent = check_level(opponent, setup) if isinstance(opponent, str) else opponent
        self._seat = None if seat is None else whole_number("seat", seat, range(game.players))
        self._max_tokens, self._playing = max_tokens, False
        self.game, self.seat = game, self._seat or 0
        """The game in play, hidden tiles and all, and the agent's seat in it."""
        self.tokens = tuple(setup.box.notation.TOKENS)
        """The token that each action stands for."""
        self.metadata = {"render_modes": render_modes(game, render_mode), "render_fps": 2}
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(self.tokens))
        bound = bound_of(setup)
        self.observation_space = spaces.Box(-bound, bound, (size_of(setup),), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """`options` may have a `position` or a `record` to go on from."""
        super().reset(seed=seed)
        start, self._bot = game_for_reset(self._setup, options), self._new_bot()
        for _ in range(_MOST_STARTS):  # an episode cannot be over before it has begun
            drawn = int(self.np_random.integers(start.players))
            self.game, self.seat = start.copy(), drawn if self._seat is None else self._seat
            self._play_the_others()
            if self._playing:
                return observation(self.game, self.seat), self._info()
        raise OptionError("from this start, the game stops before the agent has to move")

    def step(self, action: np.int64) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise BygonesError("no episode is under way: call reset() first")
        try:
            self.game.play(token_of(self._setup.box, action))
        except IllegalTokenError as error:
            self._playing = False
            told = self._info() | {"illegal": str(error)}
            return observation(self.game, self.seat), -1.0, True, False, told
        self._play_the_others()
        seen, over = observation(self.game, self.seat), self.game.result is not None
        return seen, rewards(self.game)[self.seat], over, not (over or self._playing), self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return mask_of(self.game, self.seat)

    def render(self) -> Any:
        """The table as the agent sees it."""
        return self.render_mode and render(self.game, self.seat, self.render_mode)

    def _new_bot(self) -> Bot:
        """A level counts nodes and not seconds, so that a seed repeats."""
        if not isinstance(self._opponent, str):
            return self._opponent
        nodes = skill_of(self._setup.box, self._opponent).nodes
        return bot(self._opponent, nodes=nodes, seed=int(self.np_random.integers(2**62)))

    def _play_the_others(self) -> None:
        game = self.game
        while game.to_move != self.seat and not game.result and game.length < self._max_tokens:
            if game.to_move == CHANCE:
                game.spin(self.np_random)
            else:
                game.play(self._bot.choose(game))
        self._playing = not game.result and game.length < self._max_tokens
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {"seat": self.seat, "action_mask": self.action_masks().astype(np.int8)}


for _named in all_named():
    gymnasium.register(_ID.format(_named.id), f"{__name__}:env", kwargs={"game": _named.id})
