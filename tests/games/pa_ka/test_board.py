from collections import Counter

import pytest

from bygones import FileError
from bygones.core.boards import Board, read_board
from bygones.games.pa_ka.board import shuffled
from tests.games.pa_ka.tables import ROWS, STAIRS

TEXT = STAIRS.to_toml()  # layout A begins on line 6, and B on line 18


def test_a_seed_gives_a_board_that_reads_back():
    plan = shuffled(7)
    assert plan == shuffled(7) != shuffled(8)
    assert len(set(plan.layouts)) == 4
    assert Counter("".join(plan.layouts[3])) == dict.fromkeys("0123456789", 10)
    assert read_board(Board(STAIRS.box, "Seven", plan).to_toml()).plan == plan


@pytest.mark.parametrize(
    "layout",
    [
        '"""\n' + "\n".join("\t".join(row) for row in ROWS) + '\n\n"""',
        str([", ".join(row) for row in ROWS]),
        str([[int(digit) for digit in row] for row in ROWS]),
        str([ROWS[0], *map(int, ROWS[1:])]),
    ],
    ids=["pasted", "commas", "lists", "numbers"],
)
def test_a_layout_reads_the_same_however_it_is_typed(layout):
    text = 'Game = "PA-KA"\n[Layouts]\n' + "".join(f"{x} = {layout}\n" for x in "dcBA")
    assert read_board(text.replace("\n", "\r\n").encode("utf-16")).plan == STAIRS.plan


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("1234567890", "123456789", 8, "row 2 of layout A needs 10 digits, not 9"),
        ("1234567890", "123456789O", 8, "row 2 of layout A has 'O', which is not a digit"),
        ("1234567890", "123456789٠", 8, "which is not a digit"),  # noqa: RUF001
        ('"1234567890"', "true", 8, "row 2 of layout A must be 10 digits"),
        ('  "1234567890",\n', "", 6, "layout A needs 10 rows, not 9"),
        ("1234567890", "1234567899", 6, "the digit 0 is in 9 cells and the digit 9 is in 11 cells"),
        ("B = ", "E = ", 18, "the layouts are A, B, C and D"),
        ("[layouts]", "[layout]", 5, "did you mean layouts?"),
        (TEXT[TEXT.index("D = ") :], "", 5, "layout D is missing"),
        (TEXT[TEXT.index("D = ") :], "D = 4", 42, "layout D must be a list of 10 rows"),
    ],
    ids=range(10),
)
def test_a_mistake_gets_its_line_and_cause(old, new, line, cause):
    with pytest.raises(FileError) as error:
        read_board(TEXT.replace(old, new, 1))
    assert cause in error.value.cause
    assert error.value.line == line


def test_a_layout_on_which_nobody_could_score_is_refused():
    with pytest.raises(FileError, match="needs each digit 10 times to match the tiles"):
        read_board(TEXT.replace(TEXT[TEXT.index("D = ") :], f"D = {['0' * 10] * 10}"))
