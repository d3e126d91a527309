"""Our expert against OpenSpiel's C++ MCTS on regular Morris, with a third of its time.

Its simulations are set so that a move takes about `--seconds`. We get a third of the mean time
that its moves have taken so far.
"""

import argparse
import time

import pyspiel

import bygones
from benchmarks.duel import COLUMNS, Clock, Duel, VoidGameError
from benchmarks.measure import print_table
from benchmarks.morris import MORRIS, action_of

GAME = pyspiel.load_game("nine_mens_morris")


class TreeSearch:
    """As in OpenSpiel's own example: one random rollout, UCT at 2, and solved nodes backed up."""

    def __init__(self, simulations):
        rollout = pyspiel.RandomRolloutEvaluator(1, 1)
        self.bot = pyspiel.MCTSBot(GAME, rollout, 2.0, simulations, 1000, True, 1, False)

    def choose(self, game):
        state = GAME.new_initial_state()
        for token in game.history:
            if state.is_terminal():
                break
            state.apply_action(action_of(token))
        if state.is_terminal():  # it alone stops at 200 turns
            raise VoidGameError
        action = self.bot.step(state)
        return next(token for token in game.legal_moves() if action_of(token) == action)


class Hurried:
    def __init__(self, rival, first_seconds):
        self._rival, self._first = rival, first_seconds

    def choose(self, game):
        rival = self._rival
        seconds = rival.seconds / rival.tokens if rival.tokens else self._first
        return bygones.bot("expert", seconds=seconds / 3, seed=game.length).choose(game)


def simulations_in(seconds):
    began = time.perf_counter()
    TreeSearch(5000).bot.step(GAME.new_initial_state())
    return round(5000 * seconds / (time.perf_counter() - began))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=0.3, help="for its first move")
    chosen = parser.parse_args()
    simulations = simulations_in(chosen.seconds)
    theirs = Clock(TreeSearch(simulations))
    duel = Duel(MORRIS, Clock(Hurried(theirs, chosen.seconds)), theirs)
    print_table(["its simulations", *COLUMNS], [[f"{simulations:,}", *duel.play(chosen.games)]])
