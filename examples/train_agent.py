"""Train an agent for Triple Junction by policy gradient, with NumPy alone.

It plays batches of games against random moves, and makes the moves of the games that it won more
likely. Run: python examples/train_agent.py
"""

import argparse

import numpy as np

from bygones.adapters.batch import Batch
from bygones.adapters.observations import observation
from bygones.lab import simulate

GAME = "triple-junction"
NEURONS = 64
RATE = 0.01


class Agent:
    """A network with one hidden layer gives each legal action a probability."""

    def __init__(self, batch, rng):
        self.tokens = batch.tokens
        self.hidden = rng.normal(0, 0.2, (batch.observation_size, NEURONS)).astype(np.float32)
        self.output = np.zeros((NEURONS, len(batch.tokens)), np.float32)
        self.moments = [np.zeros((2, *w.shape), np.float32) for w in (self.hidden, self.output)]

    def policy(self, observations, masks):
        neurons = np.maximum(observations @ self.hidden, 0)
        logits = np.where(masks, neurons @ self.output, -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return neurons, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, observations, neurons, odds, actions, advantages):
        """One step of Adam up the gradient of advantage × log-probability."""
        slope = -odds
        slope[np.arange(len(actions)), actions] += 1
        slope *= advantages[:, None]
        slopes = observations.T @ (slope @ self.output.T * (neurons > 0)), neurons.T @ slope
        for weights, slope, (mean, square) in zip(
            (self.hidden, self.output), slopes, self.moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights += RATE * mean / (np.sqrt(square) + 1e-6)

    def choose(self, game):
        """With this method, the agent can sit at any table like one of our bots."""
        mask = np.isin(self.tokens, game.legal_moves())
        _, odds = self.policy(observation(game, game.to_move)[None], mask[None])
        return self.tokens[odds.argmax()]


def play_and_learn(agent, batch, rng):
    """Play one game in each place of the batch, learn from them, and return the mean reward."""
    step, seats = batch.reset(), np.arange(batch.size) % batch.players
    playing, rewards, moves = np.ones(batch.size, bool), np.zeros(batch.size, np.float32), []
    while playing.any():
        actions, mine = batch.random_actions(), np.flatnonzero(playing & (step.seats == seats))
        neurons, odds = agent.policy(step.observations[mine], step.masks[mine])
        reach = odds.cumsum(axis=1)
        actions[mine] = (reach > rng.random((len(mine), 1)) * reach[:, -1:]).argmax(axis=1)
        moves.append((mine, step.observations[mine], neurons, odds, actions[mine]))
        step = batch.step(actions)
        rewards += playing * step.rewards[np.arange(batch.size), seats]
        playing &= ~(step.terminated | step.truncated)
    games, *seen = map(np.concatenate, zip(*moves, strict=True))
    agent.learn(*seen, (rewards - rewards.mean())[games])
    return rewards.mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="batches to learn from")
    parser.add_argument("--games", type=int, default=400, help="games in the final match")
    flags = parser.parse_args()
    rng, batch = np.random.default_rng(1), Batch(GAME, 256, seed=1)
    agent = Agent(batch, rng)
    for number in range(1, flags.rounds + 1):
        reward = play_and_learn(agent, batch, rng)
        if number % 10 == 0:
            print(f"round {number}: mean reward {reward:+.2f}", flush=True)
    share = simulate(GAME, [agent, "random"], flags.games, seed=2, rotate=True).shares["Agent"]
    print(f"Against random it scores {share.value:.0%} ({share.low:.0%} to {share.high:.0%}).")


if __name__ == "__main__":
    main()
