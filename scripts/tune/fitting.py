"""Small networks of rectified units, and fitting them. The last row of a layer is its bias."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_STEP = 512
"""Examples in each."""
_DECAY = 0.1


def rounded(weights: Array) -> Any:
    return np.vectorize(lambda weight: float(f"{weight:.4g}"))(weights).tolist()


def joined(parts: Any) -> Any:
    """Named tuples of arrays, as one."""
    parts = list(parts)
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def predict(layers: Sequence[Array], features: Array) -> Array:
    for layer in layers[:-1]:
        features = np.maximum(features @ layer[:-1] + layer[-1], 0)
    return np.asarray(features @ layers[-1][:-1] + layers[-1][-1]).ravel()


def descend(
    layers: Sequence[Array],
    inputs: Array,
    slope: Callable[[Array, Array], Array],
    epochs: float,
    rate: float,
    orders: Array | None = None,
) -> list[Array]:
    """AdamW on standardised inputs, at a rate that falls to 0.

    `slope(outputs, rows)` is the loss's gradient for those rows of the inputs. `orders` are ways
    to reorder the inputs that change nothing, of which each step takes one.
    """
    rng = np.random.default_rng(len(inputs))
    orders = np.arange(inputs.shape[1])[None] if orders is None else orders
    sample = inputs[rng.integers(len(inputs), size=4096)].astype("f4")
    centre, scale = (of(sample, axis=0)[orders].mean(axis=0) for of in (np.mean, np.std))
    scale = np.maximum(scale, 0.5)
    first, *rest = layers
    first = np.vstack([first[:-1] * scale[:, None], first[-1] + centre @ first[:-1]])
    layers = [layer.astype("f4") for layer in (first, *rest)]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = max(int(epochs * len(inputs) / _STEP), 1)
    for step in range(steps):
        rows, order = rng.integers(len(inputs), size=_STEP), orders[step % len(orders)]
        places: list[Any] = [np.append(order, len(order)), *(slice(None) for _ in rest)]
        used = [layer[place] for layer, place in zip(layers, places, strict=True)]
        flows = [(inputs[rows] - centre) / scale]
        for layer in used[:-1]:
            flows.append(np.maximum(flows[-1] @ layer[:-1] + layer[-1], 0))
        error = slope(flows[-1] @ used[-1][:-1] + used[-1][-1], rows).astype("f4")
        pace = rate * min((step + 1) / 30, 1) * (1 - step / steps)
        for at in reversed(range(len(layers))):
            gradient = np.empty_like(used[at])
            gradient[places[at]] = np.vstack([flows[at].T @ error, error.sum(axis=0)])
            if at:
                error = error @ used[at][:-1].T * (flows[at] > 0)
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += max(0.01, 1 / (step + 1)) * (gradient**2 - squares[at])
            layers[at][:-1] *= 1 - pace * _DECAY
            layers[at] -= pace * means[at] / (np.sqrt(squares[at]) + 1e-3)
    first, *rest = layers
    weights = first[:-1] / scale[:, None]
    return [np.vstack([weights, first[-1] - centre @ weights]), *rest]
