"""The games as PettingZoo environments, in which agents take turns and chance plays itself."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bygones.adapters.actions import mask_of, token_limit, token_of
from bygones.adapters.episodes import game_for_reset
from bygones.adapters.observations import Vector, bound_of, observation, size_of
from bygones.adapters.rendering import Frame, render, render_modes
from bygones.adapters.rewards import rewards
from bygones.core.errors import require_extra
from bygones.core.play.game import Game, local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE

require_extra("pettingzoo", "pettingzoo", "gymnasium")

from gymnasium import logger, spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env"]


def env(
    game: str,
    players: int = 2,
    *,
    render_mode: str | None = None,
    max_tokens: int = MAX_TOKENS,
    flat: bool = False,
    **options: object,
) -> Any:
    """An AEC environment with the agents `player_0`, `player_1` and so on.

    A game is truncated after `max_tokens` tokens, chance included. An illegal action raises
    `IllegalTokenError` and changes nothing. `env.game` is the game in play, hidden tiles and all.
    With `flat`, an observation is the bare vector, and its mask is the info's `action_mask`.
    """
    table = Game(local_setup(game, players, options))
    return OrderEnforcingWrapper(Environment(table, render_mode, token_limit(max_tokens), flat))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, render_mode: str | None, max_tokens: int, flat: bool) -> None:
        super().__init__()
        self._setup, self._flat = game.setup, flat
        self.game, self.render_mode, self._max_tokens = game, render_mode, max_tokens
        self.tokens = tuple(game.setup.box.notation.TOKENS)
        """The token that each action stands for."""
        self.metadata = {
            "name": f"bygones_{game.id.replace('-', '_')}_v1",
            "render_modes": render_modes(game, render_mode),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(len(self.tokens)) for a in self.possible_agents}
        self.observation_spaces = {a: self._observation_space() for a in self.possible_agents}
        self.state_space = self._box(game.players)
        self._chance = np.random.default_rng()

    def _observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (len(self.tokens),), np.int8)
        return (
            self._box(1) if self._flat else spaces.Dict(observation=self._box(1), action_mask=mask)
        )

    def _box(self, seats: int) -> spaces.Box:
        bound = bound_of(self._setup)
        return spaces.Box(-bound, bound, (seats * size_of(self._setup),), np.float32)

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """`options` may have a `position` or a `record` to go on from."""
        self.game = game_for_reset(self._setup, options if isinstance(options, Mapping) else None)
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._pass_the_turn()
        self._accumulate_rewards()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(token_of(self.game.setup.box, action))
        self._pass_the_turn()
        self._accumulate_rewards()

    def _pass_the_turn(self) -> None:
        game = self.game
        while game.to_move == CHANCE and not game.result and game.length < self._max_tokens:
            game.spin(self._chance)
        over = game.result is not None
        self.rewards = dict(zip(self.agents, rewards(game), strict=True))
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, not over and game.length >= self._max_tokens)
        self.agent_selection = self.agents[game.turn]
        if self._flat:
            self.infos = {agent: {"action_mask": self._mask(agent)} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Vector | dict[str, Any]:
        seen = observation(self.game, self.possible_agents.index(agent))
        return seen if self._flat else {"observation": seen, "action_mask": self._mask(agent)}

    def _mask(self, agent: str) -> NDArray[np.int8]:
        return mask_of(self.game, self.possible_agents.index(agent)).astype(np.int8)

    def state(self) -> Vector:
        """Every seat's observation end to end. It has all the hands, so it is for a critic."""
        return np.concatenate([observation(self.game, seat) for seat in range(self.game.players)])

    def render(self) -> Frame:
        """The table as the seat to move sees it."""
        if self.render_mode is None:
            logger.warn("There is nothing to render: make the environment with a render_mode.")
            return None
        return render(self.game, self.game.turn, self.render_mode)

    def close(self) -> None:
        """Nothing is held open."""
