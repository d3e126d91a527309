"""What the trainers share: logistic regression and small networks, from scikit-learn."""

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

Array = NDArray[Any]

_BATCH = 256
_LEAST_CURVATURE = 0.02


class Trainer(Protocol):
    """A module that fits one file of weights."""

    @property
    def SHIPPED(self) -> Path: ...
    @property
    def KINDS(self) -> Sequence[str]:
        """The kinds of table that have weights of their own; none if one set serves all."""

    @property
    def DEFAULTS(self) -> Mapping[str, Any]:
        """Of the flags that it reads."""

    def train(self, weights: Any, kind: str, flags: Namespace, rng: Random, /) -> Iterator[str]:
        """Improve the file's `weights` in place, with a word of news after each generation."""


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
