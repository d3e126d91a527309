"""What a puzzle is about."""

from collections.abc import Sequence

import numpy as np

from bygones.core.play.showing import gestures
from bygones.core.sentences import say
from bygones.games.pa_ka.rules.moves import list_rows
from bygones.games.pa_ka.rules.state import CHOOSING, MAX_LEGAL, Position

THEMES = {
    "spinner": say("Pick the spinner"),
    "points": say("Find the best row"),
    "ahead": say("Fewer points now, more later"),
}


def theme(steps: Sequence[tuple[Position, int, Position]]) -> str:
    before, code, _ = steps[0]
    _, rules, state = before
    if state.step == CHOOSING:
        return "spinner"
    listed = np.empty(MAX_LEGAL, np.int64)
    codes = listed[: list_rows(rules, state, state.turn, state.spun, listed)].tolist()
    most = max(one.score or 0 for one in gestures(before, codes))
    return "points" if gestures(before, [code])[0].score == most else "ahead"
