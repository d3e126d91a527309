"""Which spin a table shows. In the opening there are two (rule 13)."""

from typing import NamedTuple

from bygones.games.my_wife_and_i.view import WifeView


class Spin(NamedTuple):
    seat: int
    outer: int
    inner: int


def spin_on_show(view: WifeView) -> Spin | None:
    """The one that is to be played now, or else the last."""
    return next(iter(spins(view)), None)


def spins(view: WifeView) -> list[Spin]:
    """The one on show, and then the other of the opening."""
    both = (view["spinner"], view["spin"]), (view["waiting_seat"], view["waiting_spin"])
    found = [Spin(seat, *numbers) for seat, numbers in both if numbers and seat is not None]
    return sorted(found, key=lambda spin: spin.seat != view["to_move"])
