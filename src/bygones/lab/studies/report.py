"""The report: one HTML page that needs no other file, no script and no network."""

import base64
from importlib.resources import files
from itertools import groupby

import jinja2

import bygones
from bygones.lab.estimates import Estimate
from bygones.lab.studies import heat_maps
from bygones.lab.studies.charts import charts
from bygones.lab.studies.figures import Results, is_clear
from bygones.lab.studies.findings import findings, shown
from bygones.lab.studies.measures import Measure


def page(results: Results) -> str:
    """The template escapes all text but the drawings, which are ours."""
    here = files("bygones.lab.studies")
    jinja = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters["picture"] = _picture
    by_players = groupby(results.variants, key=lambda measured: measured.variant.setup.players)
    return jinja.from_string((here / "report.html").read_text("utf-8")).render(
        style=(here / "report.css").read_text("utf-8"),
        version=bygones.__version__,
        results=results,
        study=results.study,
        box=results.study.variants[0].setup.box,
        groups=[(players, list(group)) for players, group in by_players],
        easel=heat_maps.Easel(results.games),
        charts=charts,
        findings=findings,
        shown=shown,
        signed=_signed,
        is_clear=is_clear,
    )


def _picture(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _signed(measure: Measure, change: Estimate) -> list[str]:
    """A change and the ends of its interval; for a share, in percentage points."""
    sizes = [shown(measure, abs(value)).removesuffix("%") for value in change]
    return [f"{'−' if v < 0 else '+'}{size}" for v, size in zip(change, sizes, strict=True)]
