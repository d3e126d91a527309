"""Where the four pieces stand, packed into one number so that trying a step costs no copy.

Squares are numbered along the track, here with 3 rows of road and 1 of aisle:

            START     road      aisle   "2"  "1"
    lane 0    0     2   4   6     8     10   12
    lane 1    1     3   5   7     9     11   13

A *piece* is numbered like the seat that plays it among four: Red's husband, Blue's husband, Red's
wife, Blue's wife. A *placement* has a field of 12 bits for the square of each piece, in that order.
"""

from typing import Final

from bygones.core.compiling import kernel
from bygones.games.my_wife_and_i.board import MAX_ROWS

PIECES: Final = 4
MAX_SQUARES: Final = 2 * (MAX_ROWS + 1)

_BITS: Final = 12
_FIELD: Final = (1 << _BITS) - 1
_EACH: Final = sum(1 << _BITS * piece for piece in range(PIECES))
_FLAGS: Final = _EACH << _BITS - 1

PLACEMENT_BITS: Final = _BITS * PIECES
ALL_ON_START: Final = 1 << _BITS | 1 << 3 * _BITS
"""On START a piece is already in the lane by which it will leave (rule 5)."""


@kernel
def side_of(piece: int) -> int:
    """0 for Red and 1 for Blue; the same goes for a seat."""
    return piece & 1


@kernel
def partner_of(piece: int) -> int:
    return piece ^ 2


@kernel
def spouse(side: int, who: int) -> int:
    """The piece that is a side's `HUSBAND` or `WIFE`."""
    return side + 2 * who


@kernel
def who_is(piece: int) -> int:
    """`HUSBAND` or `WIFE`."""
    return piece >> 1


@kernel
def square_at(row: int, lane: int) -> int:
    return 2 * row + lane


@kernel
def row_at(square: int) -> int:
    return square >> 1


@kernel
def lane_at(square: int) -> int:
    return square & 1


@kernel
def alongside(square: int) -> int:
    """The other square of the row."""
    return square ^ 1


@kernel
def ahead(square: int, rows: int) -> int:
    return square + 2 * rows


@kernel
def square_of(placement: int, piece: int) -> int:
    return placement >> _BITS * piece & _FIELD


@kernel
def row_of(placement: int, piece: int) -> int:
    return row_at(square_of(placement, piece))


@kernel
def put(placement: int, piece: int, square: int) -> int:
    return placement & ~(_FIELD << _BITS * piece) | square << _BITS * piece


@kernel
def send_back(placement: int, piece: int) -> int:
    return put(placement, piece, side_of(piece))


@kernel
def anyone_on(placement: int, first: int, last: int) -> bool:
    """Whether a piece stands on any of the squares from `first` to `last`."""
    # Subtracting from all four fields at once clears the top bit of each that is too small.
    flagged = placement | _FLAGS
    return (flagged - first * _EACH) & ~(flagged - (last + 1) * _EACH) & _FLAGS != 0


@kernel
def taken(placement: int, square: int) -> bool:
    return anyone_on(placement, square, square)


@kernel
def side_on(placement: int, side: int, square: int) -> bool:
    return square_of(placement, side) == square or square_of(placement, partner_of(side)) == square
