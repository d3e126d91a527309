"""The report's charts. Each has a row for each variant, and is an SVG document."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from bygones.lab.studies.figures import VariantResult
from bygones.lab.studies.findings import side_name

_INK, _FAINT, _ACCENT = "#2b2622", "#e4dccb", "#1f5f66"
_SIDES = {
    "Red": ("#b5352b", "o"),
    "Blue": ("#27589c", "s"),
    "Green": ("#2f7a45", "^"),
    "Gold": ("#b07d10", "D"),
}
_ENDINGS = ("#1f5f66", "#d9a441", "#b5352b", "#8fb8ad", "#5b4a78", "#c9bda3", "#27589c", "#7a4b22")
_HATCHES = ("", "///", "...", "\\\\\\")
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "bygones",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": _INK,
    "xtick.color": _INK,
    "ytick.color": _INK,
    "hatch.color": "white",
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
}


class Chart(NamedTuple):
    title: str
    caption: str
    svg: str


def charts(group: Sequence[VariantResult]) -> Iterator[Chart]:
    """For variants with the same number of players. A chart that has no figures is left out."""
    for title, caption, needs, draw in _CHARTS:
        if any(needs in measured.figures for measured in group):
            yield Chart(title, caption, _drawn(group, draw))


def _drawn(
    group: Sequence[VariantResult], draw: Callable[[Axes, Sequence[VariantResult]], None]
) -> str:
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        labels = (f"#{one.number} {one.variant.label}" for one in group)
        names = [textwrap.fill(label, 28, max_lines=3, placeholder="…") for label in labels]
        row_height = 0.38 if all(name.count("\n") < 2 for name in names) else 0.5
        canvas = Canvas((5.6, 1.1 + row_height * len(group)), layout="constrained")
        axes = canvas.subplots()
        axes.set_yticks(range(len(group)), names, fontsize=9)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.grid(axis="x", color=_FAINT)
        axes.set_axisbelow(True)
        for row in range(0, len(group), 2):
            axes.axhspan(row - 0.5, row + 0.5, color=_FAINT, alpha=0.3, linewidth=0, zorder=0)
        draw(axes, group)
        axes.set_ylim(len(group) - 0.5, -0.5)
        if axes.get_legend_handles_labels()[0]:
            canvas.legend(loc="outside lower center", ncols=4, columnspacing=1, fontsize=9)
        svg = io.StringIO()
        canvas.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return svg.getvalue()


def _dots(
    axes: Axes, group: Sequence[VariantResult], name: str, shift: float = 0, **look: Any
) -> None:
    found = {
        row: one.figures[name].estimate for row, one in enumerate(group) if name in one.figures
    }
    estimates, rows = list(found.values()), [row + shift for row in found]
    reach = [[e.value - e.low for e in estimates], [e.high - e.value for e in estimates]]
    look = {"color": _ACCENT, "marker": "o", "markersize": 4.5, "elinewidth": 1.4, **look}
    axes.errorbar([e.value for e in estimates], rows, xerr=reach, linestyle="none", **look)


def _percent(axes: Axes, mark: float | None = None) -> None:
    axes.xaxis.set_major_formatter(lambda value, _: f"{100 * value:.4g}%")
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    if mark is not None:
        axes.axvline(mark, color=_INK, linewidth=0.8, linestyle=(0, (3, 3)))


def _seats(axes: Axes, group: Sequence[VariantResult]) -> None:
    sides = max((measured.sides for measured in group), key=len)
    for number, side in enumerate(sides):
        name, shift = side_name(side), 0.2 * (number - (len(sides) - 1) / 2)
        colour, marker = _SIDES[name]
        _dots(axes, group, side.measure.name, shift, color=colour, marker=marker, label=name)
    _percent(axes, group[0].fair)


def _skill(axes: Axes, group: Sequence[VariantResult]) -> None:
    _dots(axes, group, "skill")
    _percent(axes, group[0].fair)


def _lengths(axes: Axes, group: Sequence[VariantResult]) -> None:
    short, long = ([one.figures[f"turns_{n}"].estimate.value for one in group] for n in (10, 90))
    axes.hlines(range(len(group)), short, long, "#b9d3cd", linewidth=10, label="8 games in 10")
    _dots(axes, group, "turns", label="mean")
    axes.set_xlim(left=0)


def _endings(axes: Axes, group: Sequence[VariantResult]) -> None:
    names = [name for name in group[0].figures if name.startswith("ending:")]
    reached = [0.0] * len(group)
    for number, name in enumerate([*names, "cut_off"]):
        parts = [measured.figures[name].estimate.value for measured in group]
        if any(parts):
            look: Any = {"color": _ENDINGS[number % 8], "hatch": _HATCHES[number % 4]}
            label = name.removeprefix("ending:").replace("_", " ")
            axes.barh(range(len(group)), parts, 0.6, left=reached, label=label, **look)
            reached = [left + part for left, part in zip(reached, parts, strict=True)]
    axes.set_xlim(0, 1)
    _percent(axes)


def _choices(axes: Axes, group: Sequence[VariantResult]) -> None:
    _dots(axes, group, "choice", -0.1, label="a real choice")
    if "lost_moves" in group[0].figures:
        _dots(axes, group, "lost_moves", 0.1, color="#b5352b", marker="s", label="a lost move")
    _percent(axes)


def _leads(axes: Axes, group: Sequence[VariantResult]) -> None:
    _dots(axes, group, "lead_changes")
    axes.set_xlim(left=0)


_CHARTS = (
    ("Is it fair?", "Each side's share of the games. The dashed line is fair.", "side_1", _seats),
    ("Does skill count?", "The stronger bot's share. The dashed line is luck.", "skill", _skill),
    ("How long is it?", "Turns in a game, counting every player's.", "turns", _lengths),
    ("How does it end?", "The part of the games that ended in each way.", "cut_off", _endings),
    ("Is there much to decide?", "The part of all turns that have each.", "choice", _choices),
    ("Is it close?", "Changes of the lead in a game.", "lead_changes", _leads),
)
