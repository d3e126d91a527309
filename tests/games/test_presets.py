"""Where the best reconstruction is offered."""

from bygones.core.options import Best, Preset, with_best

WAYS = Preset("plain", "Plain", "As printed."), Preset("short", "Short", "Quick.", {"rounds": 1})


def offered(options):
    return [(way.id, way.name, way.meaning) for way in with_best(WAYS, Best(options, "Fair."))]


def test_it_comes_just_after_the_plainest_reading():
    assert offered({"rounds": 2})[1:] == [
        ("best", "Our best reconstruction", "Fair."),
        ("short", "Short", "Quick."),
    ]


def test_no_two_presets_have_the_same_options():
    assert offered({"rounds": 1})[1:] == [("short", "Our best reconstruction", "Fair.")]
    assert offered({}) == [
        ("plain", "Plain", "As printed. This is our best reconstruction too. Fair."),
        ("short", "Short", "Quick."),
    ]
