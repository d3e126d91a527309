"""The form for the points' numbers."""

import random
import re

from bygones.core.box.forms import Aids, Form, Grid, Input, Section, Values
from bygones.core.sentences import say
from bygones.games.triple_junction.board import MAX_NUMBER, Plan
from bygones.games.triple_junction.geometry import POINTS


def _point(name: str) -> Input | None:
    return Input(("numbers", name), name, (0, MAX_NUMBER)) if name in POINTS else None


def _sketch(draft: Values) -> Plan:
    """A point that has no number yet shows 0."""
    numbers = draft.get("numbers")
    typed = (str(numbers.get(p)).strip() if isinstance(numbers, dict) else "" for p in POINTS)
    return Plan(tuple(int(text) if re.fullmatch("[0-9]{1,4}", text) else 0 for text in typed))


FORM = Form(
    (
        Section(
            say("Numbers on the points"),
            say(
                "When you play for points, a line scores the sum of its three numbers. "
                "The 24 are in reading order, from a7 to g1."
            ),
            (Grid([[_point(column + row) for column in "abcdefg"] for row in "7654321"]),),
        ),
    ),
    panels=("board",),
    preset="scoring",
    shuffle=say("Scatter the numbers 1 to 24"),
    unplayable=("numbers",),
    blank={"numbers": {}},
    aids=Aids(sketch=_sketch),
)


def shuffled(seed: int) -> Plan:
    rng = random.Random(seed)  # only `random` is promised to repeat in every version of Python
    return Plan(tuple(sorted(range(1, len(POINTS) + 1), key=lambda _: rng.random())))
