"""Bots as users write them, good and bad."""

import random
import sys


class HoldAt20:
    def choose(self, game):
        return "hold" if game.view(game.to_move)["at_stake"] >= 20 else "roll"


class HoldAt:
    def __init__(self, stake, word):
        self.stake, self.word = stake, word

    def choose(self, game):
        return self.word if game.view(game.to_move)["at_stake"] >= self.stake else "roll"


class NeverHolds:
    def choose(self, game):
        return "roll"


class Seeded:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, game):
        return self.random.choice(game.legal_moves())


class Untidy(HoldAt20):
    def choose(self, game):
        token = super().choose(game)
        game.play(token)
        return token


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, game):
        return self.answer()


hold_at_20 = HoldAt20()
raises = Answers(lambda: 1 / 0)
exits = Answers(sys.exit)
illegal = Answers(lambda: "hold")
silent = Answers(lambda: None)
number = 7
