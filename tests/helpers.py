"""What many tests need."""

import random
import subprocess
import sys

import pytest

import bygones

TABLES = [
    ("my-wife-and-i", 2),
    ("my-wife-and-i", 4),
    *((game, players) for game in ("triple-junction", "pa-ka") for players in (2, 3, 4)),
]
GAMES = list(dict.fromkeys(game for game, _ in TABLES))


def play(game, tokens):
    for token in tokens.split():
        game.play(token)
    return game


def played(game, tokens, players=2, **options):
    """A game after these tokens, given as one string."""
    return play(bygones.new_game(game, players, **options), tokens)


def broken_rule(game, token):
    before = game.to_record()
    with pytest.raises(bygones.IllegalTokenError) as refused:
        game.play(token)
    assert game.to_record() == before
    return refused.value.rule


def play_randomly(game, seed, tokens=100_000):
    """Play on at random, to the end or for so many tokens."""
    rng = random.Random(seed)
    for _ in range(tokens):
        if game.to_move is None:
            break
        if game.to_move == bygones.CHANCE:
            game.spin(rng)
        else:
            game.play(rng.choice(game.legal_moves()))
    return game


def run(*arguments, **keywords):
    """Run the `bygones` command as a user would."""
    command = [sys.executable, "-m", "bygones", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **keywords)
