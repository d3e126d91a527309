from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import bygones
from bygones.core.box.registry import find_box
from bygones.lab.studies.plan import read_study
from tests.helpers import GAMES

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/study-1.toml"
JUNCTION = 'game = "triple-junction"\n'


def listed(study):
    return [(one.setup.players, one.name, one.baseline) for one in study.variants]


def test_the_stored_sample_opens():
    study = read_study(SAMPLE)
    assert listed(study) == [
        (2, "Baseline", 0),
        (2, "reuse=free", 0),
        (2, "Café Morris", 0),
        (3, "Baseline", 3),
        (3, "reuse=free", 3),
    ]
    assert {one.setup.options["flying"] for one in study.variants} == {"no"}
    assert (study.games, study.precision, study.seed, study.opening) == (100, 0.2, 7, 2)
    assert (study.bot.name, study.weaker, study.max_tokens) == ("random", None, 300)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("cp1252"),
        lambda text: "My first study\n\n" + text,
        lambda text: text.replace('"random"', "“Random”").replace("reuse", "REUSE"),
        lambda text: text.replace("0.2", '"20 %"').replace("100", "100.0"),
        lambda text: text.replace("flying = false", 'flying = "No"'),
    ],
)
def test_a_study_reads_the_same_however_it_is_saved(save, study_file):
    assert read_study(study_file(save(SAMPLE.read_text("utf-8")))) == read_study(SAMPLE)


def test_only_the_game_is_needed(study_file):
    study = read_study(study_file(JUNCTION))
    assert listed(study) == [(2, "Baseline", 0)]
    assert (study.bot.name, study.weaker.name, study.games) == ("casual", "random", 1000)


def test_combine_crosses_the_values_and_plays_no_set_up_twice(study_file):
    text = JUNCTION + 'combine = true\n[vary]\nbent = ["no", "yes"]\nflying = ["yes", "no"]'
    assert [one.name for one in read_study(study_file(text)).variants] == [
        "Baseline",
        "bent=no flying=no",
        "bent=yes flying=yes",
        "bent=yes flying=no",
    ]


def test_a_combination_that_the_rules_forbid_is_skipped(study_file):
    text = JUNCTION + "combine = true\n[vary]\nremoval = [true, false]\ntarget = [0, 60]"
    study = read_study(study_file(text))
    assert [one.label for one in study.variants] == [
        "Baseline",
        "target 60",
        "target 60, no removal",
    ]
    assert [one[:2] for one in study.skipped] == [("removal=no target=0", 2)]
    assert "needs a target" in study.skipped[0].reason


def test_a_large_study_is_raced_unless_it_says_otherwise(study_file):
    text = f"players = [2, 3]\n[vary]\ntarget = {list(range(101))}"
    assert read_study(study_file(JUNCTION + text)).race
    assert not read_study(study_file(f"{JUNCTION}race = false\n{text}")).race


def test_boards_of_one_name_get_different_labels_and_their_text_has_a_limit(study_file, tmp_path):
    for number in range(12):
        (tmp_path / str(number)).mkdir()
        board = f'game = "my-wife-and-i"\nroad = {number + 5}\naisle = 2\n' + "#\n" * 45_000
        (tmp_path / f"{number}/lane.toml").write_text(board)
    text = 'game = "my-wife-and-i"\n[vary]\nboard = '
    paths = [f"{number}/lane.toml" for number in range(12)]
    labels = [one.label for one in read_study(study_file(f"{text}{paths[:2]}")).variants]
    assert labels == ["Baseline", "board: lane", "board: 1/lane.toml"]
    with pytest.raises(bygones.FileError, match="board files together are over the limit"):
        read_study(study_file(f"{text}{paths}"))


def test_a_board_file_is_found_beside_the_study(study_file, tmp_path):
    (tmp_path / "Lane.toml").write_text('game = "my-wife-and-i"\nroad = 9\naisle = 2')
    study = read_study(study_file('game = "my-wife-and-i"\n[vary]\nboard = "Lane.toml"'))
    assert (study.variants[1].name, study.variants[1].setup.plan.road) == ("board=Lane.toml", 9)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("format = 3", 2, "needs a newer Bygones"),
        ("gaems = 5", 2, "did you mean games"),
        ("games = 5", 2, "from 10 to"),
        ("precision = 2", 2, 'written as 0.02 or "2%"'),
        ("precision = nan", 2, "precision must be"),
        ("players = [\n2,\n5]", 4, "is for 2, 3 or 4 players"),
        ("players = []", 2, "lists nothing"),
        ('weaker = "perfect"', 2, "in 'Baseline': "),
        ('bot = "clever"', 2, "unknown bot"),
        ('weaker = "nowhere:bot"', 2, "no module nowhere"),
        ('reuse = "free"', 2, r"under \[rules\] or \[vary\]"),
        ('[vary]\nresue = ["free"]', 3, "did you mean reuse"),
        ('[vary]\nreuse = [\n"free",\n"never"]', 5, "unknown value of reuse"),
        ("[vary]\nbent = true\ngames = 100", 4, "belongs at the top"),
        ('[vary]\nboard = "absent.toml"', 3, "absent.toml: cannot be read"),
        ("[vary]\nremoval = false", 3, "with 2 players and removal=no: "),
        ('[rules]\nreuse = ["free"]', 3, "takes one value"),
        ("[[variant]]\nplayers = 3", 3, "add 3 to players"),
        ('[[variant]]\nname = "A"\nbent = true\n[[variant]]\nname = "A"', 5, "two variants"),
        ('[[variant]]\nname = "A"\nbent = false', 2, "has the same rules as Baseline"),
        (f"[vary]\ntarget = {list(range(201))}", 3, "the limit is 200"),
        (
            f"combine = true\n[vary]\nboard = {['no.toml'] * 50}\ntarget = {[1] * 41}",
            3,
            "2,050 var",
        ),
        (
            f"combine = true\n[vary]\nposition = ['?', '!']\ntarget = {[1] * 101}",
            3,
            "202 variants st",
        ),
        ("combine = true\n[vary]\nremoval = false", 3, "no combination is allowed"),
        ("[vary]\nposition = 'somewhere'", 3, "with 2 players and position=1: "),
        ("finalists = 3", 2, "add race = true"),
        ("race = true\nprecision = 0.1", 3, "give games, not precision"),
        ("[criteria]\nfairnes = 1", 3, "did you mean fairness"),
        ("[criteria]\nturns = [30, 10]", 3, "the fewest and the most"),
        ("weaker = 'none'\n[criteria]\nskill = 2", 4, "without a weaker bot"),
        ("[criteria]\nfairness=0\ndraws=0\nlength=0\nchoice=0\nskill=0", 2, "at least one"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause, study_file):
    with pytest.raises(bygones.FileError, match=cause) as caught:
        read_study(study_file(JUNCTION + text))
    assert (caught.value.line, Path(caught.value.source).name) == (line, "study.toml")


WORDS = "name players bot weaker games precision seed combine rules vary variant board target bent"
WORDS += " race finalists confirm criteria turns fairness position removal"
KEYS = st.sampled_from(WORDS.split())
VALUES = st.recursive(
    st.sampled_from(
        [
            *("0", "2", "-1", "0.1", "inf", "true", "1967-08-14", "9" * 50, "0x" + "f" * 5000),
            *('""', '"yes"', '"."', '":"', '"a\\u0000.toml"', '"~nobody/x"', '"expert@"', '"%"'),
        ]
    ),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{ {} = {} }}".format, KEYS, inner)
    ),
    max_leaves=4,
)
LINES = st.builds("{} = {}".format, KEYS, VALUES) | st.sampled_from(
    ["[vary]", "[rules]", "[criteria]", "[[variant]]", "[variant]", "[[vary]]"]
)


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES, max_size=3))
def test_any_file_is_a_study_or_a_clear_error(study_file, lines):
    try:
        outcome = read_study(study_file(JUNCTION + "\n".join(lines))).variants[0].name
    except bygones.FileError as error:
        outcome = Path(error.source).name
    assert outcome in ("Baseline", "study.toml")


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_studies_try_every_reading(game):
    studies = map(read_study, (ROOT / "examples/studies").rglob(f"{game}*.toml"))
    setups = [variant.setup for study in studies for variant in study.variants]
    assert {setup.players for setup in setups} == set(find_box(game).about.PLAYERS)
    for option in find_box(game).options.OPTIONS:
        if option.name == "board":
            continue
        tried = {setup.options[option.name] for setup in setups}
        assert len(tried) > 1, option.name
        if option.numbers is None and option.reader is None:
            assert tried >= {choice.value for choice in option.choices}
