"""Actions: a token by its index."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bygones.core.box import Box
from bygones.core.errors import MalformedTokenError, quoted
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.core.records.reading import MAX_TOKENS


def token_of(box: Box, action: Any) -> str:
    tokens = box.notation.TOKENS
    try:
        if 0 <= (code := operator.index(action)) < len(tokens):
            return tokens[code]
    except TypeError:
        pass
    raise MalformedTokenError(
        f"{quoted(action)} is not an action of {box.about.TITLE}: "
        f"actions are whole numbers from 0 to {len(tokens) - 1}"
    )


def token_limit(max_tokens: object) -> int:
    """The length at which a game is cut off. Any game up to it can be saved as a record."""
    return whole_number("max_tokens", max_tokens, range(1, MAX_TOKENS + 1))


def mask_of(game: Game, seat: int) -> NDArray[np.bool_]:
    """Which actions are legal for `seat`: none, unless it is to move."""
    mask = np.zeros(len(game.setup.box.notation.TOKENS), np.bool_)
    if seat == game.to_move and not game.result:
        mask[game.timeline.legal()] = True
    return mask
