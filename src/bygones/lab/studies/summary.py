"""The answer to "which is the best game?", in sentences."""

import math
from collections import Counter
from collections.abc import Iterator

from bygones.lab.estimates import TOO_WIDE
from bygones.lab.studies.effects import Interaction, Switch
from bygones.lab.studies.plan import Study
from bygones.lab.studies.ranking import Scored
from bygones.lab.studies.results import Group
from bygones.lab.studies.variants import USUAL, phrase


def verdict(group: Group) -> Iterator[str]:
    best, *others = (one for one in group.ranking if not one.twin)
    value, low, high = best.score
    score = f"{value:.0f} out of 100 ({low:.0f} to {high:.0f})"
    if not others:
        yield f"The baseline scores {score}, and no variant plays differently."
        return
    fresh = " on fresh deals" if best.result.confirmed else ""
    yield f"“{best.result.variant.label}” comes first, with {score}{fresh}."
    close = [one for one in others if not _is_behind(one, best)]
    if len(close) == 1:
        yield f"“{close[0].result.variant.label}” is too close to it to call."
    elif close:
        yield f"{len(close):,} others are too close to it to call."
    else:
        yield "It is clearly ahead of the rest."
    baseline = next(one for one in group.ranking if one.result.is_baseline)
    if baseline is not best:
        yield f"The baseline scores {baseline.score.value:.0f}."
    if any(side.estimate.margin > TOO_WIDE for side in best.result.sides):
        yield "These are too few games to tell whether its seats are fair."


def baseline_rules(group: Group) -> str:
    baseline = next(one.result.variant for one in group.ranking if one.result.is_baseline)
    usual = {option.name: str(option.default) for option in baseline.setup.box.options.OPTIONS}
    own = [phrase(*one) for one in baseline.settings.items() if one[1] != usual.get(one[0], USUAL)]
    return f"“{', '.join(own)}”" if own else "the default rules"


def _is_behind(one: Scored, best: Scored) -> bool:
    error = math.hypot(best.score.value - best.score.low, one.score.high - one.score.value)
    return best.score.value - one.score.value > error


def switch_name(switch: Switch) -> str:
    return phrase(switch.option, switch.after)


def interaction_text(interaction: Interaction) -> str:
    second = interaction.second
    return (
        f"“{switch_name(interaction.first)}” changes the score by {signed(interaction.together)} "
        f"with “{switch_name(second)}”, but by {signed(interaction.alone)} with "
        f"“{phrase(second.option, second.before)}”."
    )


def signed(value: float, decimals: int = 1) -> str:
    return f"{round(value, decimals) + 0:+.{decimals}f}".replace("-", "−")


def skipped_notes(study: Study) -> list[str]:
    return [
        f"With {players} players, {count:,} combination{'s were' if count > 1 else ' was'} "
        f"skipped: {reason}."
        for (players, reason), count in Counter(one[1:] for one in study.skipped).items()
    ]
