"""The tables of four men against four and five against three, which `scripts/endings.py` solves.

Of the mover's groups that the board's symmetries map onto each other, only the least has a row.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from bygones.games.triple_junction.ai.features import SYMMETRIES
from bygones.games.triple_junction.ai.retrograde import Entries, rank
from bygones.games.triple_junction.notation import POINT_COUNT

FOLDER = Path(__file__).with_name("endings")
MEN: Final = 8
RULES = {
    name: {
        "reuse": "free",
        "diagonals": diagonals,
        "bent": "no",
        "flying": "yes",
        "shelter": "lines",
    }
    for name, diagonals in (("morris", "none"), ("free", "lines"))
}
"""By a table's name: all the options that matter to an ending of two that has no target."""


def name_for(options: Mapping[str, Any]) -> str | None:
    return next((name for name, rules in RULES.items() if rules.items() <= options.items()), None)


def images(groups: Any) -> NDArray[np.int64]:
    """A group under each of `SYMMETRIES`, along a new last axis."""
    held = np.asarray(groups, np.int64)[..., None] >> np.arange(POINT_COUNT) & 1
    return held @ (1 << SYMMETRIES.T.astype(np.int64))


def entry(name: str, own: int, other: int) -> int:
    """As in `retrograde`, for the mover with the men `own`."""
    owns, others = images([own, other])
    rows, entries = _table(name, own.bit_count())
    least = owns.argmin()
    return int(entries[rows.searchsorted(owns[least]), rank(int(others[least]))])


@lru_cache(maxsize=3)  # up to 8 MB each
def _table(name: str, men: int) -> tuple[NDArray[np.int64], Entries]:
    with np.load(FOLDER / f"{name}.npz") as file:
        return file[f"groups/{men}"], file[f"entries/{men}"]
