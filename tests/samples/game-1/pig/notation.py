import re

from bygones.core.events import Refusal

# A face's code is its number.
TOKENS = ("roll", "=1", "=2", "=3", "=4", "=5", "=6", "hold")
ROLL, HOLD = TOKENS.index("roll"), TOKENS.index("hold")
HELP = "write roll, hold, or a face such as =4"


def never_legal(text: str) -> Refusal | None:
    return Refusal(1, "a die shows 1 to 6") if re.fullmatch(r"=[0-9]+", text) else None
