"""My Wife and I on paper: the board, four figures and the Spinawheel."""

from bygones.core.drawing import paper, svg
from bygones.core.drawing.paper import Plate
from bygones.core.drawing.style import INK, PAPER, SERIF, TINT, emblem, lettering
from bygones.core.seats import COLOUR_NAMES
from bygones.core.sentences import say, tell
from bygones.games.my_wife_and_i.display.drawing import figures, panels, spinawheel
from bygones.games.my_wife_and_i.display.drawing.route import SQUARE
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.state import MOST_OWED
from bygones.games.my_wife_and_i.view import PIECE_IDS

ASSEMBLY = (
    say(
        "Join the pages of the board in the order of their labels, then mount it on card or cloth."
    ),
    say("Glue the figures to thin card, cut them out and fold each into a tent."),
    say(
        "Mount the Spinawheel and its pointer on stiff card, and pin one to the other. "
        "Two dice of different colours can take its place."
    ),
)

_SQUARES = range(25, 19, -1)
"""The widths that a square may have. A smaller one is used only to save pages."""
_WHEEL_RADIUS = 88
_FIGURE_WIDTH, _FIGURE_HEIGHT, _BASE = 20, 36, 12
"""For the widest square. Two bases fit one square, which partners may share."""


def plates(setup: Setup) -> list[Plate]:
    town = panels(setup)[0]
    square = min(
        _SQUARES,
        key=lambda side: paper.fewest_pages(
            town.width * side / SQUARE, town.height * side / SQUARE
        ),
    )
    scale = square / SQUARE
    board = Plate(
        say("The board"),
        say("Its squares are {width} mm wide.", width=square),
        svg.at(0, 0, town.backdrop, scale=scale),
        town.width * scale,
        town.height * scale,
    )
    owed = [_turns_owed()] if setup.options["purchases"] == "turns" else []
    return [paper.best_way_up(board), _figures(square / _SQUARES[0]), _wheel(), *owed]


def _figures(scale: float) -> Plate:
    strips = [
        svg.at(41 + 36 * n, 62, _strip(name), scale=scale) for n, name in enumerate(PIECE_IDS)
    ]
    return Plate(
        say("Four figures"),
        say(
            "Cut out each strip and fold it back on its three dashed lines. Glue one end over the "
            "other to make the base. A small coin stuck inside keeps it steady."
        ),
        "".join(strips) + svg.at(paper.WIDTH / 2, 165, _side_view()),
        height=180,
    )


def _turns_owed() -> Plate:
    """Only the player on turn is ever owed any, so one track serves the table (rule 12)."""
    corners = [(5 + 18 * (n % 10), 2 + 18 * (n // 10)) for n in range(MOST_OWED + 1)]
    numbers = [svg.text(x + 9, y + 9, n, 7) for n, (x, y) in enumerate(corners)]
    return Plate(
        say("Turns owed"),
        say(
            "Put a coin on 0. Move it on by each purchase, back by one as you begin each extra "
            "turn, and back to 0 after an unlucky spin."
        ),
        svg.rect(5, 2, 18, 18, fill=TINT["gold"])
        + svg.stroke((svg.box(x, y, 18, 18) for x, y in corners), INK, 0.4)
        + lettering(SERIF, *numbers),
    )


def _strip(name: str) -> str:
    """About the middle of its ridge: the figure twice, head to head, and a base at each end."""
    colour, partner = name.split("-")
    left, reach = -_FIGURE_WIDTH / 2, _FIGURE_HEIGHT + _BASE
    side = (
        svg.rect(left, 0, _FIGURE_WIDTH, _FIGURE_HEIGHT, fill=PAPER)
        + svg.rect(left, _FIGURE_HEIGHT, _FIGURE_WIDTH, _BASE, fill=TINT[colour])
        + svg.path(emblem(colour, 0, 17, 9.8), fill=TINT[colour], stroke=INK, stroke_width=0.7)
        + svg.at(0, _FIGURE_HEIGHT - 5.5, figures.figure(colour, partner), scale=0.29)
        + lettering(
            SERIF, svg.text(0, _FIGURE_HEIGHT - 2.7, tell(COLOUR_NAMES[colour]).upper(), 3.8)
        )
        + paper.caption(0, _FIGURE_HEIGHT + _BASE / 2, figures.PARTNERS[partner])
    )
    folds = [f"M{left:g} {y}h{_FIGURE_WIDTH}" for y in (-_FIGURE_HEIGHT, 0, _FIGURE_HEIGHT)]
    return (
        side
        + svg.at(0, 0, side, turn=180)
        + paper.fold_back(folds)
        + paper.cut(svg.box(left, -reach, _FIGURE_WIDTH, 2 * reach))
    )


def _side_view() -> str:
    tent = svg.stroke("M5-1H-6L0-36L6 0H-5", INK, 0.6, stroke_linejoin="round")
    return tent + paper.caption(0, 6, say("A finished figure, seen from the side"))


def _wheel() -> Plate:
    scale, middle = _WHEEL_RADIUS / spinawheel.RADIUS, paper.WIDTH / 2
    wheel = svg.at(0, 0, spinawheel.draw(), scale=scale) + paper.pin_hole()
    return Plate(
        say("The Spinawheel"),
        say(
            "Push a pin up through the wheel and the pointer, with a bead between, and widen the "
            "pointer's hole until it spins freely. If the tip stops on a line, spin again."
        ),
        svg.at(middle, _WHEEL_RADIUS + 2, wheel, paper.cut(svg.disc(0, 0, _WHEEL_RADIUS + 1.5)))
        + svg.at(middle, 193, paper.pointer(spinawheel.POINTER * scale))
        + paper.caption(
            middle, 209, say("The tip gives the outer number, and the inner one beneath it.")
        )
        + paper.caption(middle, 214, say("All 36 pairs are equally likely, as with two dice."))
        + paper.caption(
            middle, 219, say("Doubles have a dot if they are lucky, and a cross if not.")
        ),
    )
