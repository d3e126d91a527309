"""The report: one HTML page that needs no other file and no network.

Its script only sorts and reweighs the ranking, so the page is whole without it.
"""

import base64
import hashlib
from importlib.resources import files

import jinja2

import bygones
from bygones.lab.estimates import Estimate
from bygones.lab.studies import criteria, summary
from bygones.lab.studies.charts import charts
from bygones.lab.studies.figures import VariantResult, is_clear
from bygones.lab.studies.findings import findings, shown
from bygones.lab.studies.heat_maps import HeatMaps
from bygones.lab.studies.measures import Measure
from bygones.lab.studies.results import Group, Results
from bygones.lab.studies.schedule import race_rounds

_MOST_CHARTED = 10
_MOST_DETAILED = 200


def page(results: Results, caveat: str = "") -> str:
    """The template escapes all text but the drawings, which are ours."""
    here, study = files("bygones.lab.studies"), results.study
    jinja = jinja2.Environment(
        loader=jinja2.PackageLoader("bygones.lab.studies", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["picture"] = _picture
    script = (here / "report.js").read_text("utf-8")
    return jinja.get_template("report.html").render(
        style=(here / "report.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=bygones.__version__,
        caveat=caveat,
        results=results,
        study=study,
        box=study.variants[0].setup.box,
        rounds=study.race and race_rounds(study, study.race),
        criteria=criteria,
        summary=summary,
        charted=lambda group: _best(group, _MOST_CHARTED),
        detailed=lambda group: _best(group, _MOST_CHARTED if study.race else _MOST_DETAILED),
        heat_maps=HeatMaps(),
        charts=charts,
        findings=findings,
        shown=shown,
        signed=_signed,
        is_clear=is_clear,
    )


def _best(group: Group, count: int) -> list[VariantResult]:
    """And the baseline."""
    ranking = [one.result for one in group.ranking if not one.twin or len(group.ranking) <= count]
    return [one for place, one in enumerate(ranking) if place < count or one.is_baseline]


def _picture(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _signed(measure: Measure, change: Estimate) -> list[str]:
    """A change and the ends of its interval; for a share, in percentage points."""
    sizes = [shown(measure, abs(value)).removesuffix("%") for value in change]
    return [f"{'−' if v < 0 else '+'}{size}" for v, size in zip(change, sizes, strict=True)]
