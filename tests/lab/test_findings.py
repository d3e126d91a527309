"""The kept findings: they are today's, and all that we say of them is so."""

import pytest

from bygones.core.box.registry import find_box
from bygones.core.findings import Figure, Holds, KeptStudy, Reading, is_uneven, kept_studies, shares
from bygones.core.options import PLAYS_BEST
from bygones.core.rulebook.manuscript import manuscript
from bygones.lab import simulate
from bygones.lab.pools import open_pool
from scripts.findings import pages, store, studies

each_game = pytest.mark.parametrize("game", store.GAMES)
RERUN = "run `python -m scripts.findings`"
SMALL = """game = "pa-ka"
bot = "strong@10"
weaker = "none"
games = 10
rules = { rounds = 1 }
"""


def kept(game):
    return kept_studies(store.load(game))


@each_game
def test_todays_rules_and_bots_played_the_kept_results(game):
    assert store.stale(game, store.load(game)) == [], RERUN


@pytest.mark.parametrize("page", pages.PAGES, ids=lambda page: page.stem)
def test_the_docs_tables_are_made_from_them(page):
    text = page.read_text("utf-8")
    assert text.count("<!-- ") == 2 * text.count("<!-- end -->")
    assert text == pages.remade(text), RERUN


@each_game
def test_every_share_is_known_within_3_points(game):
    readings = [reading for study in kept(game).values() for reading in study.readings]
    assert max(pages.widest_margin(run) for one in readings for run in one.runs) <= 3


@each_game
def test_the_preset_is_the_reading_that_played_best(game):
    box = find_box(game)
    for players in box.about.PLAYERS:
        offered = [one.options for one in box.options.presets(players) if one.name == PLAYS_BEST]
        best = kept(game)[str(players)].best.rules
        assert offered == ([best] if best else [])


def test_a_fingerprint_follows_play_and_not_text(tmp_path, monkeypatch):
    def mark(text):
        (tmp_path / "study.toml").write_text(text)
        return studies.study_fingerprint(tmp_path / "study.toml")

    usual = mark(SMALL)
    assert mark(f'# A remark\nname = "Another name"\n{SMALL}') == usual
    assert mark(SMALL.replace("games = 10", "games = 20")) != usual
    levels = find_box("pa-ka").sampling.LEVELS
    monkeypatch.setitem(levels, "strong", levels["strong"]._replace(temperature=0.2))
    assert mark(SMALL) != usual


def test_a_study_is_kept_at_two_strengths_and_never_played_twice(tmp_path):
    (file := tmp_path / "study.toml").write_text(SMALL)
    with open_pool(1, None) as workers:
        first = studies.play(file, tmp_path, workers, lambda done, wanted: None)
        again = studies.play(file, tmp_path, workers, lambda *_: pytest.fail("it played again"))
    assert again == first
    assert first["bots"] == ["strong@10", "strong@100"]
    ((rules, _, stronger),) = first["readings"]
    alone = simulate("pa-ka", ["strong@100"] * 2, 10, rules=rules, seed=1)
    assert stronger["side_1"][0] == 10 * alone.wins[0] + 5 * alone.draws
    assert stronger["turns"][0] == 12


def figures(score, *, gap=0, fewer_draws=False):
    return {
        "score": Figure(score, score - 5, score + 5),
        "seat_gap": Figure(gap, max(gap - 3, 0), gap + 3),
        "draws": Figure(10, 8, 12, -fewer_draws),
    }


PLAIN, UNEVEN, LUCKY = figures(60), figures(60, gap=10), figures(70)
DECISIVE, FAR_BETTER = figures(70, fewer_draws=True), figures(80, fewer_draws=True)


@pytest.mark.parametrize(
    ("readings", "best", "better"),
    [
        ([(PLAIN, PLAIN), (LUCKY, LUCKY)], 0, Holds.NO),
        ([(UNEVEN, UNEVEN), (LUCKY, LUCKY)], 1, Holds.YES),
        ([(UNEVEN, UNEVEN), (figures(70, gap=8),) * 2], 0, Holds.NO),
        ([(PLAIN, PLAIN), (figures(50, fewer_draws=True),) * 2], 0, Holds.NO),
        ([(PLAIN, PLAIN), (DECISIVE, PLAIN)], 0, Holds.DEPENDS),
        ([(PLAIN, PLAIN), (PLAIN, DECISIVE)], 1, Holds.DEPENDS),
        ([(PLAIN, PLAIN), (PLAIN, FAR_BETTER), (DECISIVE, DECISIVE)], 2, Holds.YES),
        ([(PLAIN, PLAIN), (DECISIVE, DECISIVE), (FAR_BETTER, FAR_BETTER)], 2, Holds.YES),
        (
            [(PLAIN, PLAIN), (DECISIVE, DECISIVE), (figures(73, fewer_draws=True),) * 2],
            1,
            Holds.YES,
        ),
    ],
)
def test_a_verdict_needs_a_clear_gain_at_both_strengths(readings, best, better):
    study = KeptStudy("", "", [], [], [Reading({"n": n}, runs) for n, runs in enumerate(readings)])
    assert (study.best.rules["n"], study.has_better) == (best, better)


def more(measure):
    return lambda run: run[measure].change > 0


def less(measure):
    return lambda run: run[measure].change < 0


def has_long_turns(run):
    """A spin and its move are two tokens."""
    return run["tokens"].low > 5 * run["turns"].high


def within(measure, low, high):
    return lambda run: low <= run[measure].low and run[measure].high <= high


def last_seldom_wins(run):
    return shares(run)[-1].high < 15


FIRST_HAS_AN_EDGE = within("side_1", 50, 100)
CLAIMS = {
    "my-wife-and-i": [
        ("village makes a shorter game", "2 4", "board=village", less("turns")),
        ("Creeping gives more choices", "2 4", "aisle_moves=creep", more("choice")),
        ("gives two players more choices", "2", "setback=couple", more("choice")),
        ("the house shortens the game", "2 4", "setback_reach=road", less("turns")),
        ("the game is longer", "2 4", "house_capture=always", more("turns")),
        ("seldom changes hands", "2", "purchases=turns", within("turns", 10, 15)),
        ("twice as often", "2", "board=high-street purchases=turns", within("turns", 20, 30)),
        ("waits a long time", "2", "purchases=turns", has_long_turns),
    ],
    "triple-junction": [
        ("a game for two is shorter", "2", "flying=no", less("turns")),
        ("fewer are drawn", "2", "flying=no", less("draws")),
        (
            "last player seldom wins",
            "bent-pays-4 bent-pays-2 bent-pays-3",
            "bent=yes",
            last_seldom_wins,
        ),
        ("whoever plays last seldom wins", "bent-pays-4", "bent=yes", last_seldom_wins),
        ("whoever begins has an edge", "bent-2", "bent=yes placing=idle", FIRST_HAS_AN_EDGE),
        ("the first of two players has an edge", "points", "target=100", FIRST_HAS_AN_EDGE),
        ("often ends in a tie", "first-out", "finish=first-out", within("draws", 25, 100)),
        ("often tied", "first-out", "finish=first-out", within("draws", 25, 100)),
    ],
    "pa-ka": [
        ("makes a shorter game", "3 4", "ending=lap", less("turns")),
        ("it is also fairer", "3", "", is_uneven),
        ("it is also fairer", "3", "ending=lap", lambda run: not is_uneven(run)),
    ],
}
"""Words that players read, and what must hold of which reading in which studies."""


@each_game
def test_what_players_are_told_holds_at_both_strengths(game):
    box, claims = find_box(game), CLAIMS[game]
    choices = [choice for option in box.options.OPTIONS for choice in option.choices]
    told = [caution.text for choice in choices for caution in choice.cautions]
    told += manuscript(box)["findings"].values()
    assert [text for text in told if not any(words in text for words, *_ in claims)] == []
    told += [one.meaning for players in box.about.PLAYERS for one in box.options.presets(players)]
    for words, names, rules, holds in claims:
        assert any(words in text for text in told), words
        for name in names.split():
            (reading,) = (
                one
                for one in kept(game)[name].readings
                if {f"{key}={value}" for key, value in one.rules.items()} == set(rules.split())
            )
            assert all(map(holds, reading.runs)), words
