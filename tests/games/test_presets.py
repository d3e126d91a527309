"""Where the reading that plays best is offered."""

from bygones.core.box.registry import find_box
from bygones.core.options import Best, Preset, with_best

WAYS = Preset("plain", "Plain", "As printed."), Preset("short", "Short", "Quick.", {"rounds": 1})


def offered(options):
    return [(way.id, way.name, way.meaning) for way in with_best(WAYS, Best(options, "Fair."))]


def test_it_comes_just_after_the_plainest_reading():
    assert offered({"rounds": 2})[1:] == [
        ("best", "Plays best", "Fair."),
        ("short", "Short", "Quick."),
    ]


def test_no_two_presets_have_the_same_options():
    assert offered({"rounds": 1})[1:] == [("short", "Plays best", "Fair.")]


def test_none_is_offered_where_none_played_better():
    assert with_best(WAYS, None) == WAYS


def test_the_set_up_is_spared_the_bent_games_that_favour_the_first_player():
    presets = find_box("triple-junction").options.presets
    spared = {n: {way.id for way in presets(n) if not way.offered} for n in (2, 4)}
    assert spared[2] >= {"bent", "bent-playable"}
    assert "bent" in spared[4]
    assert "bent-playable" not in spared[4]
