"""What a result depends on, told by seeded play.

Only tokens and whole numbers go in, so a new comment, a faster kernel or another processor leaves a
fingerprint alone. It is a sample: a change that alters none of these games goes unseen.
"""

import threading
from collections.abc import Iterable
from dataclasses import replace

from bygones.lab.checkpoints import described, digest
from bygones.lab.entrants import RANDOM
from bygones.lab.match import Integers, Match

BOT_GAMES, RANDOM_GAMES = 2, 300
"""Of each match. Random games are nearly free, and reach the corners of the rules."""


def fingerprint(matches: Iterable[Match], *settings: object) -> str:
    return digest([_sample(match) for match in matches], *settings)[:16]


def _sample(match: Match) -> list[object]:
    codes: list[Integers] = []
    match.play(range(BOT_GAMES), threading.Event(), codes)
    tokens = match.setup.box.notation.TOKENS
    careless = replace(match, entrants=(RANDOM,) * match.setup.players)
    ends = careless.play_at_random(range(RANDOM_GAMES))
    return [
        described(match.setup),
        [entrant.name for entrant in match.entrants],
        [[tokens[code] for code in game] for game in codes],
        [ends[field].tolist() for field in ("tokens", "winners", "drawn")],
    ]
