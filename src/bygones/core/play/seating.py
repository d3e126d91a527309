"""Who played: the names and the kinds of seat, as a record's tags hold them."""

import re
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from bygones.core.errors import one_line

HUMAN: Final = "human"

_NAMELESS = "?"
PGN_NAMES = "white", "black"
_BOT = re.compile(r"(random|beginner|casual|strong|expert|perfect) bot", re.I)


class Player(NamedTuple):
    name: str = ""
    kind: str = HUMAN
    """`HUMAN`, or a bot as `--seats` names it."""


def players_in(tags: Mapping[str, str], players: int) -> list[Player]:
    """Without a `Seats` tag, a bot is known by its name, such as "casual bot"."""
    known = {name.lower().replace(" ", ""): one_line(value) for name, value in tags.items()}
    kinds = [kind.strip() for kind in known.get("seats", "").split(",")]
    found = []
    for seat in range(players):
        name = known.get(f"seat{seat + 1}") or (known.get(PGN_NAMES[seat], "") if seat < 2 else "")
        bot = _BOT.fullmatch(name)
        kind = kinds[seat] if len(kinds) == players else bot[1].lower() if bot else HUMAN
        found.append(Player("" if name == _billing(Player("", kind)) else name, kind))
    return found


def with_players(tags: Mapping[str, str], players: Sequence[Player]) -> dict[str, str]:
    ours = {f"Seat{number}": _billing(player) for number, player in enumerate(players, 1)}
    ours["Seats"] = ",".join(player.kind for player in players)
    return {name: value for name, value in tags.items() if name.title() not in ours} | ours


def _billing(player: Player) -> str:
    return player.name or (_NAMELESS if player.kind.lower() == HUMAN else f"{player.kind} bot")
