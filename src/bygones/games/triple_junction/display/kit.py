"""Triple Junction on paper: the numbered board, the men and the record of used lines."""

from collections.abc import Sequence

from bygones.core.drawing import paper, svg
from bygones.core.drawing.paper import Plate
from bygones.core.drawing.style import CARD, SOLID, badge, emblem
from bygones.core.seats import COLOUR_NAMES, COLOURS
from bygones.core.sentences import paragraph, say
from bygones.games.triple_junction.display.drawing import playfield
from bygones.games.triple_junction.display.drawing.lines import miniature
from bygones.games.triple_junction.geometry import POINTS, Line, lines
from bygones.games.triple_junction.options import MEN, Setup

ASSEMBLY = (
    say("Mount the board on card."),
    say(
        "Glue the men to thick card and cut them out. Buttons or coins of four kinds will do as "
        "well."
    ),
    say("If there is a record of lines, print it afresh for each game, or mark it in pencil."),
)

_MAN_RADIUS = 9
_FOOT = 44
_MOST_LINES_A_PAGE = 48
_SCORE_ROWS = 21


def plates(setup: Setup) -> list[Plate]:
    counted = lines(setup.options)
    pages = range(0, len(counted), _MOST_LINES_A_PAGE)
    if setup.options["reuse"] == "by-points":
        records = [_record_of_points(setup)]
    elif setup.options["reuse"] == "free" and not setup.options["target"]:
        records = []
    else:
        records = [_record(setup, counted[n : n + _MOST_LINES_A_PAGE]) for n in pages]
    scores = [_scores(setup)] if setup.options["target"] else []
    return [_board(setup), _men(setup), *records, *scores]


def _board(setup: Setup) -> Plate:
    size, scale = playfield.SIZE, paper.WIDTH / playfield.SIZE
    drawing = (
        svg.rect(
            1, 1, size - 2, size + _FOOT - 2, rx=22, fill=playfield.TEAL, stroke=playfield.TEAL
        )
        + playfield.draw(setup, numbered=True)
        + playfield.imprint(setup, size + 18)
        + (playfield.goal(target) if (target := setup.options["target"]) else "")
    )
    note = say("The numbers count only in a game that is played to a score.")
    return Plate(say("The board"), note, svg.at(0, 0, drawing, scale=scale))


def _men(setup: Setup) -> Plate:
    """A full set of each colour, so that any two can play each other."""
    pitch, most = 2 * _MAN_RADIUS + 3, max(MEN.values())
    counts = [setup.players] if setup.named.variant else list(MEN)
    places = [
        (paper.WIDTH / 2 + pitch * (n - (most - 1) / 2), 12 + pitch * row, colour)
        for row, colour in enumerate(COLOURS[: max(counts)])
        for n in range(most)
    ]
    scale = _MAN_RADIUS / playfield.MAN
    men = [svg.at(x, y, playfield.man_from_above(colour), scale=scale) for x, y, colour in places]
    outlines = paper.cut(svg.disc(x, y, _MAN_RADIUS) for x, y, _ in places)
    notes = [say("Cut round each man.")]
    notes += [say("{players} players take {men} each.", players=n, men=MEN[n]) for n in counts]
    if setup.options["beaten"] == "stay":
        notes.append(
            say("Leave the backs plain: a beaten player's men are turned over where they stand.")
        )
    return Plate(say("The men"), paragraph(notes), "".join(men) + outlines)


def _scores(setup: Setup) -> Plate:
    columns = [svg.box(15 + 40 * n, 1, 40, 10 * _SCORE_ROWS + 10) for n in range(len(COLOURS))]
    rows = [f"M15 {11 + 10 * n}h160" for n in range(_SCORE_ROWS)]
    return Plate(
        say("Running scores"),
        say(
            "Add the worth of each line that pays you. The first to {target} wins.",
            target=setup.options["target"],
        ),
        "".join(badge(colour, 35 + 40 * n, 6, 3) for n, colour in enumerate(COLOURS))
        + svg.stroke(columns + rows, playfield.TEAL, 0.2),
    )


def _record(setup: Setup, listed: Sequence[Line]) -> Plate:
    few = len(lines(setup.options)) <= 20
    columns, scale = (5, 0.46) if few else (8, 0.29)
    entries = [
        svg.at(
            paper.WIDTH / columns * (n % columns + 0.5),
            scale * (40 + 124 * (n // columns)),
            _entry(setup, line),
            scale=scale,
        )
        for n, line in enumerate(listed)
    ]
    notes = {
        "once-each": say(
            "When you complete a line, fill in your shape under it. It pays you once."
        ),
        "once-ever": say(
            "When anyone completes a line, fill in their shape. It pays nobody again."
        ),
        "free": say("With your house rules a line pays every time, so there is nothing to mark."),
    }
    worth = say("Its worth is the sum of its points' numbers.")
    note = paragraph([notes[setup.options["reuse"]], worth, _while_placing(setup)])
    return Plate(say("Record of used lines"), note, "".join(entries))


def _record_of_points(setup: Setup) -> Plate:
    maps = [
        svg.at(48 + 94 * (n % 2), 56 + 108 * (n // 2), _map_of_points(setup, colour))
        for n, colour in enumerate(COLOURS)
    ]
    note = say(
        "When a line pays you, fill in its three points on your own map. "
        "A line whose points were all filled in before your move earns nothing."
    )
    return Plate(
        say("Record of used points"), paragraph([note, _while_placing(setup)]), "".join(maps)
    )


def _map_of_points(setup: Setup, colour: str) -> str:
    """About its middle."""
    places = {p: (12.5 * (ord(p[0]) - ord("d")), 12.5 * (4 - int(p[1]))) for p in POINTS}
    tracks = [svg.through(places[point] for point in line) for line in lines(setup.options)]
    return (
        badge(colour, -8, -48, 3)
        + paper.caption(-3, -48, COLOUR_NAMES[colour], 4.5, "start")
        + svg.stroke(tracks, SOLID[colour], 0.4)
        + "".join(
            svg.circle(x, y, 4.2, fill=CARD, stroke=SOLID[colour], stroke_width=0.5)
            + paper.caption(x, y, point)
            for point, (x, y) in places.items()
        )
    )


def _while_placing(setup: Setup) -> str:
    return say("Mark nothing during the placing.") if setup.options["placing"] == "idle" else ""


def _entry(setup: Setup, line: Line) -> str:
    boxes = [
        svg.stroke(emblem(colour, 18 * n - 27, 70, 7), SOLID[colour], 1)
        for n, colour in enumerate(COLOURS)
    ]
    return (
        miniature(line, diagonals=setup.options["diagonals"] != "none")
        + paper.caption(0, 54, say("worth {worth}", worth=setup.plan.value(line)), 10)
        + "".join(boxes)
    )
