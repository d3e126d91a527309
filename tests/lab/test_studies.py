import csv
import json
import re
import threading
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import bygones
from bygones.lab import run_study, simulate, studied_game
from bygones.lab.studies import checkpoint, files, report
from bygones.lab.studies.figures import is_clear
from bygones.lab.studies.findings import findings
from bygones.lab.studies.plan import read_study
from bygones.lab.studies.results import results_of
from bygones.lab.studies.totals import Progress, add_up

SAMPLES = Path(__file__).parents[1] / "samples"
OWN = "tests.lab.own_bots"
PIG = 'game = "pig"\nbot = "random"\nrules = { goal = 20 }\nvary = { goal = [1, 21] }\n'


@pytest.fixture
def no_report(monkeypatch):
    """Charts take most of a small study's time."""
    monkeypatch.setattr(report, "page", lambda results, caveat: "")


def measured(path, games, first=0):
    study = read_study(path)
    totals = add_up(study, range(len(study.variants)), first, games, threading.Event())
    return results_of(study, Progress(totals, {}, {}))


def stop_after(games):
    def progress(done, expected):
        if done >= games:
            raise KeyboardInterrupt

    return progress


def test_a_study_plays_the_games_that_simulate_plays(study_file):
    figures = measured(study_file(PIG), 500).variants[0].figures
    result = simulate("pig", ["random"] * 2, 500, seed=1, rules={"goal": 20})
    assert figures["side_1"].estimate.value == result.wins[0] / 500
    assert figures["tokens"].estimate.value == result.mean_tokens


def test_a_change_is_a_paired_t_interval_widened_for_all_the_comparisons(study_file):
    path = study_file(PIG)
    results = measured(path, 200)
    usual, other = ([studied_game(path, v, n + 1).length for n in range(200)] for v in (1, 3))
    # Three variants have two sides and a first mover, and two have 13 measures to compare.
    assert results.comparisons == 3 * 3 + 2 * 13
    expected = stats.ttest_rel(other, usual).confidence_interval(1 - 0.05 / 35)
    assert results.variants[2].figures["tokens"].change[1:] == pytest.approx(expected, abs=0.01)
    unpaired = stats.ttest_ind(other, usual).confidence_interval(1 - 0.05 / 35)
    assert np.ptp(expected) < np.ptp(unpaired) / 2


def test_intervals_hold_the_truth_19_times_in_20(study_file):
    # With a goal of 1 a turn wins with a chance of 5/7, so the number of turns is geometric.
    truth = {"side_1": 7 / 9, "turns": 7 / 5, "turns_spread": (2 / 7) ** 0.5 * 7 / 5}
    path = study_file('game = "pig"\nbot = "random"\nrules = { goal = 1 }')
    runs = [measured(path, 2000, 2000 * run).variants[0].figures for run in range(200)]
    for name, value in truth.items():
        held = sum(run[name].estimate.low <= value <= run[name].estimate.high for run in runs)
        assert 180 <= held <= 198, name
    assert {(run["turns_10"].estimate, run["turns_50"].estimate) for run in runs} == {
        ((1, 1, 1), (1, 1, 1))
    }


def test_findings_tell_what_is_clear_and_no_more(study_file):
    usual, short, _ = measured(study_file(PIG), 3000).variants
    assert "No game was drawn." in findings(usual)
    assert re.match(r"Red has an edge, with 7\d\.\d% .* fair share is 50\.0%", findings(short)[0])
    assert any(re.match(r"Games are shorter: 1\.[34]", line) for line in findings(short))
    same = 'game = "pa-ka"\nbot = "random"\nvary = { hands = "open" }'
    twin = measured(study_file(same), 50).variants[1]
    assert not any(is_clear(figure.change) for figure in twin.figures.values())
    too_few, nothing = findings(twin)
    assert too_few.startswith("Too few games to tell whether the seats are fair")
    assert nothing == "Nothing that was measured differs clearly from the baseline."


def test_skill_is_the_stronger_bots_share_from_every_seat_in_turn(study_file):
    path = study_file(f'game = "pig"\nplayers = 3\nbot = "{OWN}:HoldAt20"')
    games = [studied_game(path, 1, n, skill=True) for n in range(1, 31)]
    seats = [game.tags["Seats"].split(",").index(f"{OWN}:HoldAt20") for game in games]
    assert seats == [0, 1, 2] * 10
    won = sum(seat in game.outcome.winners for seat, game in zip(seats, games, strict=True))
    baseline = measured(path, 30).variants[0]
    assert baseline.figures["skill"].estimate.value == won / 30
    assert findings(baseline)[-1].startswith("Skill counts")


def test_games_cut_off_are_never_draws(study_file, tmp_path):
    path = study_file('game = "pig"\nbot = "random"\ngames = 10\nmax_tokens = 5\nvary = {goal = 2}')
    variant = run_study(path, tmp_path)["variants"][0]
    values = {name: figure["value"] for name, figure in variant["measures"].items()}
    assert (values["cut_off"], values["draws"], variant["examples"]) == (1, 0, {"cut-off": 1})
    assert "side_1" not in values
    assert variant["findings"][0].startswith("The token limit cut off 100.0% of games")


@pytest.mark.parametrize(
    "size", ["games = 3000", "precision = 0.02", "race = true\nfinalists = 1\ngames = 600"]
)
def test_an_interrupted_study_resumes_to_the_same_files(size, study_file, tmp_path, no_report):
    path, whole, broken = study_file(PIG + size), tmp_path / "whole", tmp_path / "broken"
    run_study(path, whole, jobs=1)
    for games in (50, 100, 300, 700):
        with pytest.raises(KeyboardInterrupt):
            run_study(path, broken, progress=stop_after(games))
    reported = []
    run_study(path, broken, jobs=3, progress=lambda done, _: reported.append(done))
    assert reported[0] > 700
    assert {file.name: file.read_bytes() for file in broken.iterdir()} == {
        name: (whole / name).read_bytes() for name in ("results.json", "results.csv", "report.html")
    }


def test_a_precision_takes_about_as_many_games_as_it_needs(study_file, tmp_path, no_report):
    results = run_study(study_file(PIG + "precision = 0.02"), tmp_path)
    needed = 1.96**2 * 0.25 / 0.02**2
    assert results["precision"] <= 0.02
    assert 0.95 * needed < results["games"] < 1.2 * needed
    assert run_study(study_file(PIG + "precision = 0.02\ngames = 150"), tmp_path)["games"] == 150


def test_progress_that_is_not_this_studys_is_kept_until_a_restart(study_file, tmp_path, no_report):
    with pytest.raises(KeyboardInterrupt):
        run_study(study_file(PIG), tmp_path, progress=stop_after(20))
    file = tmp_path / "progress.json"
    saved = file.read_text()
    with pytest.raises(bygones.FileError, match=r"a different study.*--restart"):
        run_study(study_file(PIG + "seed = 2"), tmp_path)
    with pytest.raises(bygones.OptionError, match="more games than the study asks for"):
        run_study(study_file(PIG + "games = 10"), tmp_path)
    assert file.read_text() == saved
    for damaged in (saved[:-9], saved.replace("[[[[", "[[[[1", 1)):
        file.write_text(damaged)
        with pytest.raises(bygones.FileError, match="damaged"):
            run_study(study_file(PIG), tmp_path)
    assert run_study(study_file(PIG), tmp_path, restart=True)["games"] == 1000


def test_a_folder_that_cannot_be_made_is_refused_before_any_game(study_file):
    path = study_file(PIG)
    with pytest.raises(bygones.FileError, match="cannot be a folder of results"):
        run_study(path, path, progress=stop_after(0))


def holds(new, old):
    """Games gain options and endings, which also widens the intervals of the comparisons."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old if key not in UNSETTLED)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


UNSETTLED = "version", "findings", "comparisons", "change", "edge"


def test_the_stored_results_are_what_the_stored_study_gives(tmp_path, no_report):
    stored = json.loads((SAMPLES / "study-results-1.json").read_text())
    results = run_study(SAMPLES / "study-1.toml", tmp_path)
    assert holds(results, stored)
    new, old = (one["variants"][1]["measures"]["turns"]["change"] for one in (results, stored))
    assert new == pytest.approx(old, abs=0.01 * (old["high"] - old["low"]))
    lines = (SAMPLES / "study-results-1.csv").read_text("utf-8").splitlines()
    assert files.csv_text(stored).splitlines() == lines


def test_the_stored_progress_resumes_although_the_game_has_gained_options_and_endings(tmp_path):
    (tmp_path / "progress.json").write_bytes((SAMPLES / "study-progress-1.json").read_bytes())
    study = read_study(SAMPLES / "study-1.toml")
    stored = checkpoint.load(tmp_path, study).totals.values()
    fresh = add_up(study, range(5), 0, 10, threading.Event()).values()
    assert [one.as_json()[:4] for one in stored] == [one.as_json()[:4] for one in fresh]
    effects = results_of(study, checkpoint.load(tmp_path, study)).groups[0].effects
    assert all(0 < effect.changes["score"].margin < 200 for effect in effects)


def test_the_stored_race_resumes_to_what_it_gives_unbroken(tmp_path, no_report):
    (tmp_path / "progress.json").write_bytes((SAMPLES / "study-progress-2.json").read_bytes())
    with pytest.raises(KeyboardInterrupt):  # so this version has saved it too
        run_study(SAMPLES / "study-2.toml", tmp_path, progress=stop_after(0))
    reported = []
    resumed = run_study(
        SAMPLES / "study-2.toml", tmp_path, progress=lambda n, _: reported.append(n)
    )
    assert reported[0] > 80
    assert "Bygones 0.1.0 played the first games" in resumed["notes"].pop()
    assert resumed == run_study(SAMPLES / "study-2.toml", tmp_path)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        self.ids |= {value for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_names_stay_text(study_file, tmp_path):
    name = "=1+1 <script>x</script> $a_$ 棋"
    text = f'game = "pa-ka"\nbot = "random"\ngames = 10\nname = "{name}"\n'
    run_study(study_file(f'{text}[[variant]]\nname = "{name}"\nending = "lap"'), tmp_path)
    page = Page((tmp_path / "report.html").read_text("utf-8"))
    assert page.tags.count("script") == 1  # our own
    assert page.text.count(name) >= 5  # the title, the heading, the ranking, a finding and a table
    assert "It cannot show what was printed" in " ".join(page.text.split())
    assert (page.tags.count("img"), page.tags.count("use")) == (5, 4)
    assert all(link.startswith("data:") or link[1:] in page.ids for link in page.links)
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["name"] for row in csv.DictReader(file)} == {"Baseline", f"'{name}"}
