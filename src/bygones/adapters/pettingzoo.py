"""The games as PettingZoo environments, in which agents take turns and chance plays itself."""

import json
from typing import Any

import numpy as np
from rich.console import Console

from bygones.adapters.actions import token_limit, token_of
from bygones.adapters.observations import bound_of, observation, size_of
from bygones.adapters.rewards import rewards
from bygones.core.errors import OptionError, require_extra, unknown
from bygones.core.play import story
from bygones.core.play.game import Game, local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE

require_extra("pettingzoo", "pettingzoo", "gymnasium")

from gymnasium import logger, spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


def env(
    game: str,
    players: int = 2,
    *,
    render_mode: str | None = None,
    max_tokens: int = MAX_TOKENS,
    **options: object,
) -> Any:
    """An AEC environment with the agents `player_0`, `player_1` and so on.

    A game is truncated after `max_tokens` tokens, chance included. An illegal action raises
    `IllegalTokenError` and changes nothing. `env.game` is the game in play, hidden tiles and all.
    """
    table = Game(local_setup(game, players, options))
    return OrderEnforcingWrapper(Environment(table, render_mode, token_limit(max_tokens)))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, render_mode: str | None, max_tokens: int) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise OptionError(unknown("render_mode", render_mode, _RENDER_MODES))
        self.game, self.render_mode, self._max_tokens = game, render_mode, max_tokens
        self.tokens = tuple(game.setup.box.notation.TOKENS)
        """The token that each action stands for."""
        self.metadata = {
            "name": f"bygones_{game.id.replace('-', '_')}_v1",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(len(self.tokens)) for a in self.possible_agents}
        self.observation_spaces = {a: self._observation_space() for a in self.possible_agents}
        self._chance = np.random.default_rng()

    def _observation_space(self) -> spaces.Dict:
        bound, size = bound_of(self.game.setup), size_of(self.game.setup)
        return spaces.Dict(
            observation=spaces.Box(-bound, bound, (size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.tokens),), np.int8),
        )

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self.game = Game(self.game.setup)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(token_of(self.game.setup.box, action))
        self._pass_the_turn()
        self._accumulate_rewards()

    def _pass_the_turn(self) -> None:
        game = self.game
        while game.to_move == CHANCE and game.length < self._max_tokens:
            game.spin(self._chance)
        over = game.to_move is None
        self.rewards = dict(zip(self.agents, rewards(game), strict=True))
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, not over and game.length >= self._max_tokens)
        self.agent_selection = self.agents[game.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.tokens), np.int8)
        if seat == self.game.to_move:
            mask[self.game.timeline.legal()] = 1
        return {"observation": observation(self.game, seat), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the seat to move sees it: returned as text for `ansi`, or else printed."""
        if self.render_mode is None:
            logger.warn("There is nothing to render: make the environment with a render_mode.")
            return None
        setup, view = self.game.setup, self.game.view(self.game.turn)
        drawn = setup.box.has("terminal")
        table = setup.box.terminal.draw(setup, view) if drawn else json.dumps(view)
        console = Console(markup=False, highlight=False, emoji=False)
        with console.capture() as capture:
            console.print(table, story.prompt(self.game.timeline.position()), sep="\n")
        if self.render_mode == "ansi":
            return capture.get()
        print(capture.get())
        return None

    def close(self) -> None:
        """Nothing is held open."""
