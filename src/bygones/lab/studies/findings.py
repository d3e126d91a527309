"""What a study shows, in plain sentences. Only a clear difference is called one."""

from collections.abc import Iterator

from bygones.core.languages import ENGLISH
from bygones.lab.estimates import TOO_WIDE
from bygones.lab.studies.figures import Figure, VariantResult, is_clear
from bygones.lab.studies.measures import Measure

_NOTABLE = 0.05
"""As a part of the baseline's figure."""
_MOST_NAMED = 3

_CHANGES = {
    "skill": ("Skill counts for more", "Skill counts for less"),
    "draws": ("More games are drawn", "Fewer games are drawn"),
    "turns": ("Games are longer", "Games are shorter"),
    "choice": ("More turns offer a choice", "Fewer turns offer a choice"),
    "lost_moves": ("More moves are lost", "Fewer moves are lost"),
    "lead_changes": ("The lead changes more often", "The lead changes less often"),
}


def shown(measure: Measure, value: float) -> str:
    if measure.kind == "share":
        return f"{value:.1%}"
    return f"{value:,.{0 if isinstance(value, int) else 1 if abs(value) >= 10 else 2}f}"


def findings(measured: VariantResult) -> list[str]:
    """A baseline is described; any other variant is told by how it differs."""
    rest = _described(measured) if measured.is_baseline else _compared(measured)
    return [*_cut_off(measured), *_fairness(measured), *rest]


def side_name(side: Figure) -> str:
    return side.measure.label.removesuffix("'s share")


def _value(figure: Figure) -> str:
    return shown(figure.measure, figure.estimate.value)


def _cut_off(measured: VariantResult) -> Iterator[str]:
    figure = measured.figures["cut_off"]
    if figure.estimate.value:
        yield (
            f"The token limit cut off {_value(figure)} of games. They count as neither "
            "won nor drawn, and they make the lengths here too short."
        )


def _fairness(measured: VariantResult) -> Iterator[str]:
    sides, fair = measured.sides, f"{measured.fair:.1%}"
    if not sides:
        return
    best, *_, worst = sorted(sides, key=lambda side: -side.estimate.value)
    uneven = [
        f"{side_name(side)} {verb}, with {_value(side)}"
        for side, verb in ((best, "has an edge"), (worst, "is at a disadvantage"))
        if is_clear(side.edge)
    ][: len(sides) - 1]
    first = measured.figures["first_mover"]
    if uneven:
        yield f"{', and '.join(uneven)} of the games; a fair share is {fair}."
    elif any(side.estimate.margin > TOO_WIDE for side in sides):
        yield (
            "Too few games to tell whether the seats are fair: their shares run from "
            f"{_value(worst)} to {_value(best)}."
        )
    elif measured.seat_gap and measured.seat_gap.low > 0:
        yield (
            f"The seats look uneven, with shares from {_value(worst)} to {_value(best)}, but "
            "there are too few games to tell that from luck among so many comparisons."
        )
    elif measured.is_baseline or any(is_clear(side.change) for side in sides):
        reach = max(max(-side.edge.low, side.edge.high) for side in sides if side.edge)
        yield f"No side has a clear edge: each is within {100 * reach:.1f} points of a fair {fair}."
    if is_clear(first.edge) and first.estimate != sides[0].estimate:
        yield f"The side that moves first takes {_value(first)} of the games."


def _described(measured: VariantResult) -> Iterator[str]:
    figures = measured.figures
    values = {name: _value(figure) for name, figure in figures.items()}
    draws = figures["draws"].estimate.value
    yield f"Draws end {values['draws']} of games." if draws else "No game was drawn."
    yield (
        f"A game takes {values['turns']} turns on average, and eight in ten take from "
        f"{values['turns_10']} to {values['turns_90']}."
    )
    if "choice" in values:
        lost = f", and a lost move in {values['lost_moves']}" if "lost_moves" in values else ""
        yield f"There is a real choice in {values['choice']} of turns{lost}."
    if "halfway_leader" in values:
        yield (
            f"The lead changes {values['lead_changes']} times a game, and whoever leads at "
            f"halfway takes {values['halfway_leader']} of the games."
        )
    if skill := figures.get("skill"):
        verdict = "Skill counts" if skill.edge and skill.edge.low > 0 else "Skill is not proven"
        yield (
            f"{verdict}: the stronger bot takes {values['skill']} of its games against the "
            f"weaker, where luck alone would give {measured.fair:.1%}."
        )


def _compared(measured: VariantResult) -> Iterator[str]:
    clear = {name: figure for name, figure in measured.figures.items() if is_clear(figure.change)}
    main = [name for name in _CHANGES if name in clear and _matters(clear[name])]
    for name in main:
        figure = clear[name]
        assert figure.change
        usual = shown(figure.measure, figure.estimate.value - figure.change.value)
        claim = _CHANGES[name][figure.change.value < 0]
        unit = " turns" if name == "turns" else ""
        yield f"{claim}: {_value(figure)}{unit} against the baseline's {usual}."
    if not clear:
        yield "Nothing that was measured differs clearly from the baseline."
    elif not main:
        large = [f"“{figure.measure.label}”" for figure in clear.values() if _matters(figure)]
        if len(large) > _MOST_NAMED + 1:
            large[_MOST_NAMED:] = [f"{len(large) - _MOST_NAMED} other measures"]
        yield (
            f"It differs from the baseline in {ENGLISH.listing(large)}."
            if large
            else "It differs only slightly from the baseline."
        )


def _matters(figure: Figure) -> bool:
    """Enough games make the slightest difference clear, but it is not worth a sentence."""
    assert figure.change
    change = figure.change.value
    return abs(change) >= _NOTABLE * abs(figure.estimate.value - change)
