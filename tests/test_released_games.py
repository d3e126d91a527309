"""Seeded games as the first release played, showed and observed them. The sample is its output."""

import hashlib
import json
import random
from pathlib import Path

import pytest

import bygones
from bygones.adapters.observations import observation
from bygones.lab import simulate

RELEASED = json.loads((Path(__file__).parent / "samples" / "games-1.json").read_bytes())


@pytest.mark.parametrize("was", RELEASED, ids=lambda was: f"{was['game']}-{was['players']}")
def test_a_seed_gives_the_same_games_views_and_observations(was):
    name, players, options = was["game"], was["players"], was["options"]
    game, rng, seen = bygones.new_game(name, players, **options), random.Random(1), hashlib.sha256()
    while game.to_move is not None:
        if game.to_move == bygones.CHANCE:
            game.spin(rng)
        else:
            game.play(rng.choice(game.legal_moves()))
        seen.update(json.dumps([game.legal_moves(), game.scores, game.to_move]).encode())
        seen.update(observation(game, game.length % players).tobytes())
    assert seen.hexdigest() == was["digest"]
    assert was["view"].items() <= game.copy(game.length // 2).view(0).items()
    many = simulate(name, ["random"] * players, 200, rules=options, seed=1)
    assert (many.tokens, list(many.wins)) == (was["tokens"], was["wins"])
