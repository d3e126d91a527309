"""Fit the Triple Junction bots' weights by self-play: `python scripts/tune_triple_junction.py`.

Each generation plays games with the latest weights. The seats' strengths in each calm position are
then fitted, by softmax regression, to what the following searches and the result made of it.
"""

import argparse
import json
import random
from typing import Any, NamedTuple

import numpy as np
from bygones.bots.judgement import UNIT
from scipy.optimize import minimize
from scipy.special import log_softmax

import bygones
from bygones.bots import lookahead
from bygones.bots.search import Budget
from bygones.core.contract import share
from bygones.core.jit.entries import compiled
from bygones.core.seats import MAX_PLAYERS
from bygones.games.triple_junction.ai import evaluation
from bygones.games.triple_junction.ai.evaluation import WEIGHTS_FILE, can_make_line, weight_row
from bygones.games.triple_junction.ai.features import FEATURES, features
from bygones.games.triple_junction.rules.state import NOBODY

# The set-ups that stand for each half of a kind's name.
PLAYERS = {"two": [2], "more": [3, 4]}
RULES = {
    "once": [{}, {}, {}, {"diagonals": "none"}],
    "free": [{"reuse": "free"}, {"reuse": "free"}, {"reuse": "free", "diagonals": "none"}],
    "bent": [{"bent": "yes"}],
    "scoring": [{"target": t, "removal": r} for t in (50, 100) for r in ("yes", "no")],
}
KINDS = [f"{table}-{rules}" for table in PLAYERS for rules in RULES]
TRACE = 0.9
"""λ: how much of what later searches show is credited to a position."""
SLIP = 0.03
"""The chance of a random token, which leads to positions that good play avoids."""
STEADINESS = 3.0
"""How firmly a weight keeps to its old value, which matters where few positions speak of it."""
COUNT = len(FEATURES)


class Lessons(NamedTuple):
    """An entry for each position, padded to four seats."""

    amounts: Any
    rows: Any
    playing: Any
    targets: Any


def _notice(rules_in, states, amounts, rows):
    """Whether the position is calm and, if so, what `strength` would weigh for each seat."""
    rules, state = rules_in[0], states[0]
    if state.victim != NOBODY or can_make_line(rules, state, state.turn):
        return False
    fading = 1 - (state.quiet / rules.quiet_limit) ** 2
    for seat in range(rules.players):
        noticed = features(rules, state, seat)
        rows[seat] = weight_row(rules, state, seat)
        for feature in range(COUNT):
            amounts[seat, feature] = fading * noticed[feature]
    return True


def self_play(kind: str, weights: Any, nodes: int, rng: random.Random) -> list[Lessons]:
    table, rules = kind.split("-")
    game = bygones.new_game(
        "triple-junction", rng.choice(PLAYERS[table]), **rng.choice(RULES[rules])
    )
    notice, steps = compiled(_notice, game.setup.box), []
    while moves := game.legal_moves():
        verdict = lookahead.search(
            game, Budget(nodes), rng.getrandbits(60), every=False, weights=weights
        )
        token, chance = next(iter(verdict.chances.items()))
        amounts, rows = np.zeros((MAX_PLAYERS, COUNT), "f4"), np.zeros(MAX_PLAYERS, np.int64)
        calm = notice(game.setup.rules, game.timeline.state, amounts, rows)
        playing = game.timeline.state["playing"][0] >> np.arange(MAX_PLAYERS) & 1 == 1
        slipped = game.length < 2 * game.players or rng.random() < SLIP
        steps.append((calm, amounts, rows, playing, game.to_move, chance, slipped))
        game.play(rng.choice(moves) if slipped else token)
    target, lessons = np.zeros(MAX_PLAYERS), []
    for seat in range(game.players):
        target[seat] = share(game.setup.rules[0], game.timeline.state[0], seat)
    for calm, amounts, rows, playing, seat, chance, slipped in reversed(steps):
        # With more than two, a search gives only the mover's chance, so results alone teach.
        if game.players == 2:
            searched = np.zeros(MAX_PLAYERS)
            searched[seat], searched[1 - seat] = chance, 1 - chance
            target = searched if slipped else TRACE * target + (1 - TRACE) * searched
        if calm:
            lessons.append(Lessons(amounts, rows, playing, target))
    return lessons


def fit(lessons: list[Lessons], weights: Any) -> tuple[Any, float]:
    """New weights, and their cross-entropy a position."""
    amounts, rows, playing, targets = map(np.array, zip(*lessons, strict=True))
    old, scale = weights / UNIT, amounts[playing].std(axis=0) + 0.2
    amounts, in_row = amounts / scale, np.eye(len(old), dtype="f4")[rows.ravel()]

    def loss(flat: Any) -> tuple[float, Any]:
        now = flat.reshape(old.shape)
        strengths = np.einsum("psf,psf->ps", amounts, now[rows])
        logs = log_softmax(np.where(playing, strengths, -1e3), axis=1)
        slopes = ((np.exp(logs) - targets)[..., None] * amounts).reshape(-1, COUNT)
        moved = now - old * scale
        return (
            (STEADINESS * (moved**2).sum() - (targets * logs).sum()) / len(rows),
            (2 * STEADINESS * moved + in_row.T @ slopes).ravel() / len(rows),
        )

    best = minimize(
        loss, (old * scale).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 120}
    )
    return np.rint(best.x.reshape(old.shape) / scale * UNIT).astype(np.int64), best.fun


def save(kind: str, weights: Any) -> None:
    kinds = json.loads(WEIGHTS_FILE.read_text("utf-8")) | {kind: weights.tolist()}
    text = json.dumps(kinds).replace("], ", "],\n").replace("[[", "[\n[")
    WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", action="append", choices=KINDS, help="by default, all")
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--games", type=int, default=600, help="a generation")
    parser.add_argument("--nodes", type=int, default=2000, help="a token")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    rng = random.Random(chosen.seed)
    for kind in chosen.kind or KINDS:
        weights, recent = evaluation.weights_by_kind()[kind], []
        for generation in range(chosen.generations):
            games = (self_play(kind, weights, chosen.nodes, rng) for _ in range(chosen.games))
            recent = [*recent[-1:], [lesson for game in games for lesson in game]]
            lessons = [lesson for batch in recent for lesson in batch]
            weights, entropy = fit(lessons, weights)
            save(kind, weights)
            print(f"{kind} {generation + 1}: {entropy:.4f} on {len(lessons):,}", flush=True)
