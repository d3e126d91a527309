"""Where the reading that plays best is offered."""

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
