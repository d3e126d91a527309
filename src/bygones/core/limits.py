"""Whether the bots can play a game honestly and within their buffers."""

from collections.abc import Iterator
from typing import Final

from bygones.core.box import Box
from bygones.core.errors import OptionError

LOOKAHEAD_MAX_LEGAL: Final = 64
LOOKAHEAD_MAX_TOKENS: Final = 1024


def check_limits(box: Box, players: int, *, has_secrets: bool) -> None:
    for fault in _faults(box, players, has_secrets):
        raise OptionError(f"the game {box.id} cannot load: {fault}")


def _faults(box: Box, players: int, has_secrets: bool) -> Iterator[str]:
    sides = len({seat.side for seat in box.about.seats(players)})
    if has_secrets and not box.has("secrets"):
        yield "it has secrets, but no imagine to deal them anew, so bots would see them"
    if box.has("lookahead") + box.has("expectimax") + box.has("sampling") > 1:
        yield "it declares more than one search"
    if box.has("expectimax") and (has_secrets or sides != 2):
        yield "expectimax is for two sides with no secrets"
    if box.has("lookahead"):
        if has_secrets or box.about.HAS_CHANCE or sides != players:
            yield "lookahead is for games with no chance, secrets or partners"
        if box.kernel.MAX_LEGAL > LOOKAHEAD_MAX_LEGAL:
            yield f"its MAX_LEGAL is over lookahead's limit of {LOOKAHEAD_MAX_LEGAL}"
        if len(box.notation.TOKENS) > LOOKAHEAD_MAX_TOKENS:
            yield f"its TOKENS are over lookahead's limit of {LOOKAHEAD_MAX_TOKENS}"
