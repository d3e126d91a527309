"""What the tuning scripts share: their flags, their files, and one trainer from scikit-learn.

Each script goes on from the shipped weights and writes new ones to a file of its own. To ship
them, copy that file over the game's.
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

from bygones.core.files.atomic import write_file

Array = NDArray[Any]

_BATCH = 256
_LEAST_CURVATURE = 0.02


def arguments(
    about: str | None, shipped: Path, name: str, positions: int
) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--generations", type=positive, default=4)
    parser.add_argument("--positions", type=positive, default=positions, help="in a generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, default=shipped, help="default: the shipped weights")
    parser.add_argument("--output", type=Path, default=Path(f"tuned-{name}.json"))
    parser.add_argument("--overwrite", action="store_true", help="replace an output that exists")
    return parser


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def begin(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, Any]:
    """The flags, and the weights to start from."""
    flags = parser.parse_args()
    if flags.output.exists() and not flags.overwrite:
        parser.error(f"{flags.output} exists: name another --output, or give --overwrite")
    if not flags.output.parent.is_dir():
        parser.error(f"--output is in {flags.output.parent}, which is not a folder")
    try:
        return flags, json.loads(flags.start.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"--start {flags.start} cannot be read: {error}")


def save(weights: Any, path: Path, news: str) -> None:
    """A row of numbers to a line, so that a change can be read."""
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n").replace("[[", "[\n[")
    write_file(path, f"{text}\n".encode())
    print(f"{news}; {time.process_time():.0f} s; saved in {path}", flush=True)


def rounded(weights: Array) -> Any:
    return np.vectorize(lambda weight: float(f"{weight:.4g}"))(weights).tolist()


def newton_step(log_odds: Array, chances: Array) -> tuple[Array, Array]:
    """Targets and weights whose least-squares fit is a Newton step on the cross-entropy."""
    given = expit(log_odds)
    curvature = np.maximum(given * (1 - given), _LEAST_CURVATURE)
    return log_odds + (chances - given) / curvature, curvature


def fit_logistic(start: Array, features: Any, chances: Array, weights: Array, pull: float) -> Array:
    """Logistic regression, in which `pull` holds each coefficient near its `start`."""
    fitted, before = start, features @ start
    for _ in range(5):
        targets, curvature = newton_step(features @ fitted, chances)
        ridge = Ridge(pull, fit_intercept=False, solver="cholesky")
        fitted = start + ridge.fit(features, targets - before, weights * curvature).coef_
    return fitted


def predict(layers: Sequence[Array], features: Array) -> Array:
    """A network of rectified units. The last row of each layer is its bias."""
    for layer in layers[:-1]:
        features = np.maximum(features @ layer[:-1] + layer[-1], 0)
    return np.asarray(features @ layers[-1][:-1] + layers[-1][-1]).ravel()


def fit_network(
    layers: Sequence[Array], features: Array, targets: Array, weights: Array, rate: float, seed: int
) -> list[Array]:
    """Weighted least squares by Adam, on standardised features, at a rate that falls each epoch."""
    centre, scale = features.mean(axis=0), features.std(axis=0) + 0.1
    standard, targets = ((features - centre) / scale).astype("f4"), targets.astype("f4")
    first, *rest = layers
    layers = [np.vstack([first[:-1] * scale[:, None], first[-1] + centre @ first[:-1]]), *rest]
    for epoch in range(4):
        network = MLPRegressor(
            hidden_layer_sizes=[layer.shape[1] for layer in layers[:-1]],
            alpha=0,
            batch_size=min(_BATCH, len(targets)),
            learning_rate_init=rate / 3**epoch,
            random_state=seed + epoch,
        )
        network.partial_fit(standard[:_BATCH], targets[:_BATCH])  # only to make its arrays
        for layer, coefs, biases in zip(layers, network.coefs_, network.intercepts_, strict=True):
            coefs[:], biases[:] = layer[:-1], layer[-1]
        network.partial_fit(standard, targets, sample_weight=weights)
        layers = [np.vstack(pair) for pair in zip(network.coefs_, network.intercepts_, strict=True)]
    first, *rest = layers
    inputs = first[:-1] / scale[:, None]
    return [np.vstack([inputs, first[-1] - centre @ inputs]), *rest]
