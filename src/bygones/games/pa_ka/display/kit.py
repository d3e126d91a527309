"""PA-KA on paper: four layouts, a hundred tiles, six spinners, racks and the score pad."""

from bygones.core.drawing import paper, svg
from bygones.core.drawing.paper import Plate
from bygones.core.drawing.style import CARD, FIGURES, INK, SANS, TINT, badge, lettering
from bygones.core.seats import COLOUR_NAMES, COLOURS
from bygones.core.sentences import paragraph, say
from bygones.games.pa_ka.board import LETTERS
from bygones.games.pa_ka.display.drawing import parts
from bygones.games.pa_ka.notation import SPINNERS
from bygones.games.pa_ka.options import Setup

ASSEMBLY = (
    say(
        "Give each player a layout. The 1966 board had one in each corner, with the spinners "
        "between."
    ),
    say("Glue the tiles to card that no digit shows through, then cut them apart."),
    say("Mount the page of spinners on stiff card, and pin a pointer to each."),
    say("Glue the racks to thin card, then cut, fold and glue them."),
    say("Print the score pad afresh for each game."),
)

_CELL, _TILE = 17, 16
_DIAL_RADIUS = 30
_RACK_WIDTH = 144
_BASE, _WALL, _SHELF, _LIP = 32, 26, 10, 5
_BLOCKS_A_PAGE = 8


def plates(setup: Setup) -> list[Plate]:
    blocks = (int(setup.options["rounds"]) or _BLOCKS_A_PAGE) * _cycles(setup)
    return [
        *(_layout(setup, letter) for letter in LETTERS),
        _tiles(),
        _spinners(),
        _racks(COLOURS[:2]),
        _racks(COLOURS[2:]),
        *(_score_pad(setup, first) for first in range(0, blocks, _BLOCKS_A_PAGE)),
        *([_final_scores()] if setup.options["leftover"] == "minus" else []),
    ]


def _layout(setup: Setup, letter: str) -> Plate:
    """In the colour of the seat that takes it."""
    by_seat = list(dict.fromkeys(str(setup.options["layouts"]) + LETTERS))
    colour = COLOURS[by_seat.index(letter)]
    scale = _CELL / parts.CELL
    drawing = svg.at(0, 0, parts.layout(setup, letter, colour), scale=scale)
    note = say("Its cells are {cell} mm wide, for tiles of {tile} mm.", cell=_CELL, tile=_TILE)
    return Plate(
        say("Layout {letter}", letter=letter),
        note,
        drawing,
        parts.WIDTH * scale,
        parts.HEIGHT * scale,
    )


def _tiles() -> Plate:
    edges = [15 + _TILE * n for n in range(11)]
    corners = [(x, y, digit) for digit, y in enumerate(edges[:-1]) for x in edges[:-1]]
    # The frame is what tells a covered cell from a bare one in black and white.
    frame = svg.rect(-22, -22, 44, 44, rx=9, fill="none", stroke=INK, stroke_width=3)
    faces = [
        svg.at(
            x + _TILE / 2,
            y + _TILE / 2,
            frame,
            svg.at(0, 1, parts.numeral(digit), scale=0.9),
            scale=_TILE / parts.TILE,
        )
        for x, y, digit in corners
    ]
    return Plate(
        say("100 tiles"),
        say("Ten of each digit. Cut on every line. The 6 and the 9 are underlined."),
        svg.rect(edges[0], edges[0], 10 * _TILE, 10 * _TILE, fill=parts.AMBER)
        + "".join(faces)
        + paper.cut(svg.box(x, y, _TILE, _TILE) for x, y, _ in corners)
        + paper.crop_marks(edges, edges),
    )


def _spinners() -> Plate:
    drawn = [paper.cut(svg.box(0.5, 0.5, 189, 164))]
    for n, top in enumerate(SPINNERS):
        row, column = divmod(n, 3)
        x = 32.5 + 62.5 * column
        dial = svg.at(0, 0, parts.dial(top, 13), scale=_DIAL_RADIUS / parts.DIAL)
        name = lettering(SANS, svg.text(0, _DIAL_RADIUS + 7, f"1–{top}", 6))
        drawn.append(svg.at(x, 38 + 80 * row, dial, paper.pin_hole(), name))
        drawn.append(svg.at(x, 180 + 16 * row, paper.pointer(_DIAL_RADIUS * 0.72)))
    return Plate(
        say("Six spinners"),
        say(
            "Cut out the pointers. Push a pin up through each spinner and a pointer, with a bead "
            "between, and widen the pointer's hole. If it stops on a line, spin again."
        ),
        "".join(drawn),
    )


def _racks(colours: tuple[str, ...]) -> Plate:
    racks = [svg.at(2, 2 + 112 * n, _rack(colour)) for n, colour in enumerate(colours)]
    profile = svg.stroke("M10 1H-22L-11-23L0 0H10V-5", INK, 0.6, stroke_linejoin="round")
    tile = svg.stroke("M4-1L-6-13.5", INK, 1.8)
    return Plate(
        say("Racks for {names}", names=[COLOUR_NAMES[colour] for colour in colours]),
        say(
            "Cut out each rack. Fold back on the dashed lines and forward on the dotted ones, "
            "then glue the shelf onto the end of the base."
        ),
        "".join(racks) + svg.at(176, 55, profile, tile, paper.caption(-6, 7, say("From the side"))),
    )


def _rack(colour: str) -> str:
    """From the top: the base, the wall that rivals see, the wall that tiles lean on, the shelf."""
    ridge, foot = _BASE + _WALL, _BASE + 2 * _WALL
    middle, length = _RACK_WIDTH / 2, foot + _SHELF + _LIP
    name = lettering(SANS, svg.text(0, 0, "PA-KA", 13))
    outside = name + badge(colour, -40, 0, 6) + badge(colour, 40, 0, 6)
    return (
        svg.rect(0, _BASE, _RACK_WIDTH, length - _BASE, fill=TINT[colour])
        + paper.caption(middle, _BASE / 2, say("base"))
        + svg.at(middle, _BASE + _WALL / 2, outside, turn=180)
        + paper.caption(
            middle,
            ridge + _WALL / 2,
            say("{name}'s eight tiles lean here", name=COLOUR_NAMES[colour]),
            4,
        )
        + paper.caption(
            middle, foot + _SHELF / 2, say("shelf: glue its back onto the end of the base")
        )
        + paper.fold_back(f"M0 {y}h{_RACK_WIDTH}" for y in (_BASE, ridge))
        + paper.fold_forward(f"M0 {y}h{_RACK_WIDTH}" for y in (foot, foot + _SHELF))
        + paper.cut(svg.box(0, 0, _RACK_WIDTH, length))
    )


def _score_pad(setup: Setup, before: int) -> Plate:
    """A block for each cycle of the six spinners. With shared spinners a round has several."""
    blocks = [
        svg.at(1 + 97 * (n % 2), 1 + 57 * (n // 2), _round((before + n) // _cycles(setup) + 1))
        for n in range(_BLOCKS_A_PAGE)
    ]
    write = say(
        "Write each turn's score beside the spinner that you used, with a minus for a miss."
    )
    free = say(
        "An empty row is a spinner that you may still choose."
        if setup.options["spinners"] == "shared"
        else "An empty box in your column is a spinner that you may still choose."
    )
    return Plate(say("Score pad"), paragraph([write, free]), "".join(blocks))


def _cycles(setup: Setup) -> int:
    return setup.players if setup.options["spinners"] == "shared" else 1


def _final_scores() -> Plate:
    block = _block([say("The end"), say("total so far"), say("digits in hand"), say("final score")])
    return Plate(
        say("Final scores"),
        say(
            "When a game ends, take the digits left in each hand off that player's total. "
            "There is a block for each of six games."
        ),
        "".join(svg.at(1 + 97 * (n % 2), 1 + 35 * (n // 2), block) for n in range(6)),
    )


def _round(number: int) -> str:
    spinners = [say("spinner 1–{top}", top=top) for top in SPINNERS]
    return _block([say("Round {number}", number=number), *spinners, say("total so far")])


def _block(names: list[str]) -> str:
    row = 6.7
    lines = [svg.box(0, row * n, 91, row) for n in range(len(names))]
    lines += [f"M{23 + 17 * n} 0v{svg.number(row * len(names))}" for n in range(len(COLOURS))]
    return (
        svg.rect(0, 0, 91, row, fill=parts.IVORY)
        + svg.rect(0, row * (len(names) - 1), 91, row, fill=CARD)
        + svg.stroke(lines, INK, 0.2)
        + lettering(FIGURES, svg.text(11.5, row / 2, names[0], 3.8))
        + "".join(paper.caption(11.5, row * (n + 1.5), name) for n, name in enumerate(names[1:]))
        + "".join(badge(c, 31.5 + 17 * n, row / 2, 2.2) for n, c in enumerate(COLOURS))
    )
