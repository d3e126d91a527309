"""The form for the points' numbers."""

import random
import re
from collections.abc import Mapping
from typing import Any

from bygones.core.box.forms import Form, Grid, Input, Section
from bygones.games.triple_junction.board import MAX_NUMBER, Plan
from bygones.games.triple_junction.geometry import POINTS


def _point(name: str) -> Input | None:
    return Input(("numbers", name), name, (0, MAX_NUMBER)) if name in POINTS else None


FORM = Form(
    (
        Section(
            "Numbers on the points",
            "When you play for points, a line scores the sum of its three numbers.",
            (Grid([[_point(column + row) for column in "abcdefg"] for row in "7654321"]),),
        ),
    ),
    panels=("board",),
    preset="scoring",
    shuffle="Scatter the numbers 1 to 24",
    unplayable=("numbers",),
)


def shuffled(seed: int) -> Plan:
    rng = random.Random(seed)  # only `random` is promised to repeat in every version of Python
    return Plan(tuple(sorted(range(1, len(POINTS) + 1), key=lambda _: rng.random())))


def sketch(draft: Mapping[str, Any]) -> Plan:
    """A point that has no number yet shows 0."""
    typed = (str(draft["numbers"].get(point)).strip() for point in POINTS)
    return Plan(tuple(int(text) if re.fullmatch("[0-9]{1,4}", text) else 0 for text in typed))
