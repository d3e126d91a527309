"""All that a finished study has found."""

from dataclasses import dataclass

from bygones.lab.studies.effects import Effect, Interaction, effects, interactions
from bygones.lab.studies.figures import VariantResult, count_comparisons, is_clear, result_of
from bygones.lab.studies.plan import Study
from bygones.lab.studies.ranking import Scored, ranked, scored
from bygones.lab.studies.totals import Progress


@dataclass(frozen=True)
class Group:
    """The variants for one number of players."""

    players: int
    ranking: list[Scored]
    effects: list[Effect]
    interactions: list[Interaction]
    """The clear ones."""
    interactions_tested: int


@dataclass(frozen=True)
class Results:
    study: Study
    variants: list[VariantResult]
    groups: list[Group]
    comparisons: int
    games_played: int
    """In all, but for those against the weaker bot."""

    @property
    def _longest_played(self) -> list[VariantResult]:
        return [one for one in self.variants if one.confirmed or not self.study.race]

    @property
    def games(self) -> int:
        """Of each variant or, after a race, of each finalist."""
        return self._longest_played[0].games

    @property
    def precision(self) -> float:
        return max(one.precision for one in self._longest_played)


def results_of(study: Study, progress: Progress) -> Results:
    """A finalist's figures are those of its fresh deals alone, which did not get it chosen.

    Effects come from a race's first round, in which every variant played.
    """
    variants = [
        result_of(study, index, totals, confirmed=index in progress.final)
        for index, totals in (progress.totals | progress.final).items()
    ]
    first = [result_of(study, *item) for item in progress.first_round.items()] or variants
    groups = []
    for indices in study.groups:
        own = [scored(study.criteria, variants[index]) for index in indices]
        level = [scored(study.criteria, first[index]) for index in indices]
        tested = interactions(study.criteria, level)
        clear = [one for one in tested if is_clear(one.difference)]
        players = study.variants[indices[0]].setup.players
        groups.append(
            Group(players, ranked(own), effects(study.criteria, level), clear, len(tested))
        )
    return Results(study, variants, groups, count_comparisons(study), progress.games)
