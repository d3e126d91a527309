"""Geometry and counts, measured in the PDF itself."""

import io
import math
import re
from collections import Counter
from functools import cache
from itertools import pairwise, product

import numpy as np
import pdfplumber
import pytest

from bygones import OptionError
from bygones.core.boards import read_board
from bygones.core.drawing.paper import grid
from bygones.core.rulebook.manuscript import rulebook
from bygones.core.setup import Setup
from bygones.printing.kit import make_kit
from tests.helpers import GAMES

MM = 72 / 25.4
WIFE, JUNCTION, PAKA = GAMES
PAINTS = ("stroking_color", "non_stroking_color")
STRANGE = r"""
game = "my-wife-and-i"
name = 'Łódź {nb} (\'
road = 14
aisle = 3
purchases = [
  { row = 2, gain = 2, shop = "“Café”" },
  { row = 5, gain = 3, shop = "東京" },
  { row = 9, gain = 3, shop = "<b>&**" },
]
"""


def opened(kit):
    return pdfplumber.open(io.BytesIO(kit.pdf))


@cache
def pages_of(game, paper="a4", ink=False, players=2, **options):
    return opened(make_kit(Setup.of(game, players, options), paper, ink)).pages


def letters(page):
    """In the order written, with spaces left out, since those at the ends of lines are lost."""
    return re.sub(r"\s", "", "".join(char["text"] for char in page.chars))


def titled(pages, title):
    return [page for page in pages[1:] if letters(page).startswith(title.replace(" ", ""))]


def shapes(page, width, height):
    """Those of this size in millimetres, each once, though it may be both filled and stroked."""
    size = pytest.approx((width * MM, height * MM), abs=0.15)
    found = [s for s in page.rects + page.curves + page.lines if (s["width"], s["height"]) == size]
    return list({tuple(round(c) for c in middle(shape)): shape for shape in found}.values())


def middle(thing):
    return (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2


def inside(thing, shape):
    x, y = middle(thing)
    return shape["x0"] < x < shape["x1"] and shape["top"] < y < shape["bottom"]


def digits_in(page, shape):
    return [char for char in page.chars if char["text"].isdigit() and inside(char, shape)]


def bearing(centre, point):
    return math.degrees(math.atan2(point[0] - centre[0], centre[1] - point[1])) % 360


def dividers(page, centre, radius):
    """The bearings of the straight strokes that run towards `centre` from this radius."""
    found = set()
    for shape in page.lines + page.curves:
        steps = [(step[0], step[-1]) for step in shape["path"] if len(step) > 1]
        for (_, start), (kind, end) in pairwise(steps):
            inner, outer = sorted((start, end), key=lambda point: math.dist(centre, point))
            if kind == "l" and math.dist(centre, outer) == pytest.approx(radius, abs=0.3):
                assert math.dist(centre, inner) + math.dist(inner, outer) < radius + 0.3
                found.add(round(bearing(centre, outer), 1) % 360)
    return sorted(found)


@pytest.mark.parametrize(
    ("game", "paper", "ink", "size"),
    [
        *((game, "a4", False, (210, 297)) for game in GAMES),
        *((game, "letter", True, (215.9, 279.4)) for game in GAMES),
    ],
)
def test_every_page_has_its_size_a_true_scale_check_and_no_bitmap(game, paper, ink, size):
    for page in pages_of(game, paper, ink):
        assert (page.width / MM, page.height / MM) == pytest.approx(size, abs=0.01)
        assert shapes(page, 50, 0)
        assert shapes(page, 2 * 25.4, 0)
        assert "areconstruction" in letters(page)
        assert not page.images


@pytest.mark.parametrize("game", GAMES)
def test_a_kit_in_ink_is_black_and_white_and_clear_of_the_papers_edges(game):
    for page in pages_of(game, "letter", True):
        things = page.chars + page.rects + page.curves + page.lines
        colours = [thing[key] for thing in things for key in PAINTS if thing[key] is not None]
        assert {tuple(np.unique(colour)) for colour in colours} <= {(0,), (1,)}
        drawn = page.to_image(resolution=25.4).original.convert("L").point(lambda v: 255 - v)
        left, top, right, bottom = drawn.getbbox()
        assert min(left, top, drawn.width - right, drawn.height - bottom) >= 6


@pytest.mark.parametrize("game", GAMES)
def test_the_kit_has_every_rule_and_its_cover_gives_the_right_pages(game):
    pages = pages_of(game)
    printed = "".join(re.sub(r"Scalecheck.*page\d+$", "", letters(page)) for page in pages)
    for rule in rulebook(Setup.of(game)).rules:
        for clause in rule.clauses:
            assert re.sub(r"\s", "", clause.text) in printed
    first = int(re.search(r"Therulesfrom(\d+)", letters(pages[0]))[1])
    assert letters(pages[first - 1]).startswith("Howtoplay")


def test_the_parts_of_the_town_join_edge_to_edge_and_show_every_square():
    parts = titled(pages_of(WIFE), "The board")
    labels = [re.search(r"part(\w\d)", letters(page))[1] for page in parts]
    assert labels == ["A1", "B1", "A2", "B2"]
    towns = [
        max(page.curves + page.rects, key=lambda s: s["width"] * s["height"]) for page in parts
    ]
    width, height = towns[0]["width"] / MM / 2, towns[0]["height"] / MM / 2
    for page, town, (row, column) in zip(parts, towns, product((0, 1), (0, 1)), strict=True):
        (cut,) = shapes(page, width + 6 * (1 - column), height + 6 * (1 - row))
        shift = (cut["x0"] - town["x0"]) / MM, (cut["top"] - town["top"]) / MM
        assert shift == pytest.approx((column * width, row * height), abs=0.05)
    # Of 40 + 4 + 2 rows, five are bends.
    squares = [s for s in shapes(parts[0], 25, 25) if s["object_type"] == "rect"]
    assert len(squares) == 2 * (46 - 5)


def test_a_town_of_60_rows_takes_four_pages_with_figures_to_match():
    town = read_board('game = "my-wife-and-i"\nroad = 60\naisle = 4')
    board, figures, _ = town.box.kit.plates(Setup.of(WIFE, 2, {"board": town}))
    assert grid(board.width, board.height) == (2, 2)
    side = int(re.search(r"(\d+) mm", board.note)[1])
    assert 20 <= side < 25
    assert f"scale({side / 25:g})" in figures.drawing


@pytest.mark.parametrize(
    ("game", "options", "title"),
    [
        (WIFE, {"purchases": "turns"}, "Turns owed"),
        (JUNCTION, {"reuse": "by-points"}, "Record of used points"),
        (PAKA, {"leftover": "minus"}, "Final scores"),
    ],
)
def test_a_reading_that_needs_another_sheet_gets_it(game, options, title):
    for rules in options, {}:
        setup = Setup.of(game, 2, rules)
        assert (title in [plate.title for plate in setup.box.kit.plates(setup)]) == bool(rules)


def test_the_printed_rules_mark_the_reading_in_use_in_players_words():
    printed = "".join(map(letters, pages_of(JUNCTION, bent="yes")))
    assert "Inuse:bentlines.Notinuse:straightlinesonly." in printed
    assert "Linesmaybend" in printed
    assert "=" not in printed


def test_four_figures_fold_to_bases_that_fit_two_to_a_square():
    (page,) = titled(pages_of(WIFE), "Four figures")
    assert len(shapes(page, 20, 96)) == 4
    assert len(shapes(page, 20, 12)) == 8
    assert len([fold for fold in shapes(page, 20, 0) if fold["dash"][0]]) == 12
    assert [letters(page).count(word) for word in ("RED", "BLUE", "husband", "wife")] == [4] * 4


@pytest.mark.parametrize(("paper", "ink"), [("a4", False), ("letter", True)])
def test_the_spinawheel_gives_all_36_pairs_with_equal_chances(paper, ink):
    (page,) = titled(pages_of(WIFE, paper, ink), "The Spinawheel")
    (wheel,) = shapes(page, 179, 179)
    centre = middle(wheel)
    assert any(math.dist(centre, middle(hole)) < 0.1 for hole in shapes(page, 2.4, 2.4))
    assert dividers(page, centre, 0.94 * 88 * MM) == list(range(0, 360, 10))
    outer, inner = {}, {}
    for char in digits_in(page, wheel):
        ring, arc = (outer, 10) if math.dist(centre, middle(char)) > 60 * MM else (inner, 60)
        ring[bearing(centre, middle(char)) // arc] = int(char["text"])
    pairs = [(outer[sector], inner[sector // 6]) for sector in range(36)]
    assert sorted(pairs) == list(product(range(1, 7), repeat=2))


def test_a_pointer_balances_on_its_pin():
    (page,) = titled(pages_of(WIFE), "The Spinawheel")
    pointer = next(s for s in page.curves if s["width"] > 100 * MM > 20 * MM > s["height"])
    (hole,) = [hole for hole in shapes(page, 2.4, 2.4) if inside(hole, pointer)]
    corners = [(x - middle(hole)[0], y - middle(hole)[1]) for x, y in pointer["pts"]]
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    slices = [(x * v - u * y, (x + u) / 3) for (x, y), (u, v) in sides]
    assert sum(a * x for a, x in slices) / sum(a for a, _ in slices) == pytest.approx(0, abs=0.3)


def test_the_junction_board_is_numbered_and_its_men_fit_between_its_points():
    (board,) = titled(pages_of(JUNCTION), "The board")
    points = sorted(shapes(board, 12, 12), key=lambda point: middle(point)[::-1])
    numbers = ["".join(char["text"] for char in digits_in(board, point)) for point in points]
    assert numbers == [str(number) for number in range(1, 25)]
    assert min(math.dist(middle(a), middle(b)) for a in points for b in points if a != b) > 25 * MM
    (men,) = titled(pages_of(JUNCTION), "The men")
    assert len(shapes(men, 18, 18)) == 4 * 9


@pytest.mark.parametrize(
    ("options", "count"), [({}, 20), ({"diagonals": "none"}, 16), ({"bent": "yes"}, 96)]
)
def test_the_record_sheet_has_each_line_once_with_its_worth(options, count):
    sheets = "".join(map(letters, titled(pages_of(JUNCTION, **options), "Record of used lines")))
    lines = re.findall(r"((?:[a-g][1-7]){3})worth(\d+)", sheets)
    assert len(lines) == len(dict(lines)) == count
    assert dict(lines)["a7d7g7"] == str(1 + 2 + 3)


def test_each_layout_has_its_digits_in_cells_of_17_mm():
    for letter, layout in zip("ABCD", Setup.of(PAKA).plan.layouts, strict=True):
        (page,) = titled(pages_of(PAKA), f"Layout {letter}")
        (square,) = shapes(page, 170, 170)
        cells = {
            ((y - square["top"]) // (17 * MM), (x - square["x0"]) // (17 * MM)): char["text"]
            for char in digits_in(page, square)
            for x, y in [middle(char)]
        }
        assert "".join(cells[cell] for cell in product(range(10), repeat=2)) == "".join(layout)


def test_there_are_100_tiles_of_16_mm_and_only_6_and_9_are_underlined():
    (page,) = titled(pages_of(PAKA), "100 tiles")
    bars = [bar for bar in page.rects + page.curves if 0 < bar["height"] < MM < bar["width"]]
    tiles = Counter(
        (digits_in(page, tile)[0]["text"], any(inside(bar, tile) for bar in bars))
        for tile in shapes(page, 16, 16)
    )
    assert tiles == {(digit, digit in "69"): 10 for digit in "0123456789"}


def test_six_spinners_have_equal_sectors_and_a_pointer_each():
    (page,) = titled(pages_of(PAKA), "Six spinners")
    holes = [middle(hole) for hole in shapes(page, 2.4, 2.4)]
    assert len(holes) == 12
    for top, centre in enumerate(holes[::2], 3):
        sectors = [360 * n / top for n in range(top)]
        assert dividers(page, centre, 30 * MM) == pytest.approx(sectors, abs=0.15)
        near = [char for char in page.chars if math.dist(centre, middle(char)) < 30 * MM]
        numbers = {bearing(centre, middle(char)) * top // 360: char["text"] for char in near}
        assert numbers == {n: str(n + 1) for n in range(top)}


def test_four_racks_hold_eight_tiles_each():
    racks = [rack for page in titled(pages_of(PAKA), "Racks") for rack in shapes(page, 144, 99)]
    assert len(racks) == 4


def test_the_score_pad_lasts_for_the_rounds_chosen():
    pads = titled(pages_of(PAKA, players=3, rounds=4, spinners="shared"), "Score pad")
    rounds = Counter(re.findall(r"Round(\d+)", "".join(map(letters, pads))))
    assert [rounds[str(number)] for number in range(1, 5)] == [3] * 4


def test_names_stay_text_and_letters_that_the_font_lacks_are_reported():
    kit = make_kit(Setup.of(WIFE, 4, {"board": read_board(STRANGE)}))
    assert sorted(kit.missing) == sorted("東京")
    assert all(letter in kit.warning for letter in kit.missing)
    pages = opened(kit).pages
    assert kit.pages == len(pages)
    assert "reconstructedrules" in letters(pages[1])
    for page in pages[1], titled(pages, "How to play")[0]:
        for name in "Łódź{nb}(\\", "“Café”", "__", "<b>&**":
            assert name in letters(page)


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_games_need_no_letter_that_the_font_lacks(game):
    assert make_kit(Setup.of(game, 4)).warning == ""


def test_an_unknown_paper_is_refused():
    with pytest.raises(OptionError, match="choose from a4, letter"):
        make_kit(Setup.of(PAKA), "a3")
