"""What the user docs promise to programs. A list may grow, and holds only what they show."""

import inspect
from importlib import import_module

import pytest
import typer.main

import bygones
from bygones.adapters.batch import Batch, Step
from bygones.bots.lines import Line
from bygones.cli.app import app
from bygones.core.box.registry import find_box
from bygones.core.play.turns import Turn
from bygones.lab import Simulation, Tournament
from bygones.server import paper
from bygones.service.routes import ROUTES as service_routes

NAMES = {
    "bygones": "CHANCE BygonesError Event FileError Game IllegalTokenError MalformedTokenError "
    "OptionError Outcome analyse bot game_ids new_game read_record read_records register_game",
    "bygones.lab": "run_study simulate simulated_game studied_game tournament",
    "bygones.adapters.batch": "Batch",
    "bygones.adapters.observations": "observation sections split",
    "bygones.adapters.gymnasium": "env",
    "bygones.adapters.openspiel": "load_game",
    "bygones.adapters.pettingzoo": "env",
}

CALLS = {
    "bygones:new_game": "game players=2 **options",
    "bygones:read_record": "text source='' * game=None",
    "bygones:read_records": "text source='' * game=None",
    "bygones:analyse": "game lines=3 seconds=None nodes=None seed=None",
    "bygones:Game.resign": "self seat",
    "bygones:register_game": "game package",
    "bygones:bot": "name * seconds=None nodes=None seed=None threads=1",
    "bygones:Game.play": "self token",
    "bygones:Game.spin": "self rng=None",
    "bygones:Game.copy": "self length=None",
    "bygones:Game.view": "self seat",
    "bygones.lab:simulate": "game seats games=1000 * rules=None position=None seed=None "
    "rotate=False opening=0 max_tokens=100000 jobs=None scheduler=None progress=None",
    "bygones.lab:simulated_game": "game seats number * seed rules=None position=None "
    "rotate=False opening=0 max_tokens=100000",
    "bygones.lab:tournament": "game entrants games=None * players=2 rules=None position=None "
    "seed=None opening=None max_tokens=100000 sprt=None records=None checkpoint=None "
    "restart=False jobs=None scheduler=None progress=None anchor=None",
    "bygones.lab:run_study": "file output * jobs=None scheduler=None restart=False progress=None",
    "bygones.lab:studied_game": "file variant number * skill=False",
    "bygones.adapters.batch:Batch": "game size players=2 * seed=None max_tokens=100000 "
    "auto_chance=True auto_reset=True keep_final=False **options",
    "bygones.adapters.batch:Batch.reset": "self seed=None",
    "bygones.adapters.batch:Batch.step": "self actions slots=None * observe=True",
    "bygones.adapters.batch:Batch.copy": "self sources targets",
    "bygones.adapters.batch:Batch.load": "self positions slots=None",
    "bygones.adapters.batch:Batch.observe": "self slots=None",
    "bygones.adapters.batch:Batch.chances": "self slots=None",
    "bygones.adapters.batch:Batch.final_observations": "self slots=None seat=None",
    "bygones.adapters.batch:Batch.game": "self slot",
    "bygones.adapters.gymnasium:env": "game players=2 opponent='casual' * seat=None "
    "render_mode=None max_tokens=100000 **options",
    "bygones.adapters.openspiel:load_game": "game players=2 **options",
    "bygones.adapters.observations:observation": "game seat",
    "bygones.adapters.observations:sections": "game",
    "bygones.adapters.observations:split": "game observations",
    "bygones.adapters.pettingzoo:env": "game players=2 * render_mode=None max_tokens=100000 "
    "flat=False **options",
}

GAME = (
    "id players rules to_move turn legal_moves chances play spin undo copy history length scores "
    "outcome view events to_record tags result standing resign agree_draw turns position notices"
)
BATCH = "tokens reset step random_actions"
FIELDS = {
    bygones.Outcome: "winners reason",
    bygones.Event: "kind text rule seat",
    Step: "observations masks seats rewards terminated truncated",
    Simulation: "game players rules seats seed rotate opening max_tokens games wins draws cut_off "
    "endings tokens shares position",
    Tournament: "game players rules position entrants seed opening max_tokens games draws cut_off "
    "ratings crosstable forfeits sprt anchor",
    Line: "token chance tokens ends_in proved",
    Turn: "seat start stop number",
}

OPTIONS = {
    "my-wife-and-i": "board=market-town,village,high-street crossing=diagonal,sideways "
    "aisle_moves=exact,creep setback=own,couple setback_reach=anywhere,road "
    "house_capture=unsafe,always purchases=squares,turns aisle_lanes=two,one "
    "blocked=piece,couple fourteen=either,own",
    "triple-junction": "board=junction reuse=once-each,once-ever,free,by-points bent=no,yes "
    "used_line=idle,barred target=0,100 removal=yes,no diagonals=lines,moves,none flying=yes,no "
    "double=one,each shelter=lines,none blocked=standard,loses,passes placing=pays,idle "
    "beaten=leave,stay finish=last-in,first-out",
    "pa-ka": "board=four-corners layouts=ABCD spinners=own,shared extend=together,any "
    "cross_limit=yes,no penalty=spinner,spun,tile after_miss=keep,exchange hands=hidden,open "
    "ending=round,lap rounds=0,1 target=0,100 leftover=nothing,minus",
}

FLAGS = {
    "serve": "--bot --host --port --database --public-url --keep-days --limit --no-browser",
    "play": "--seats --rule --seed --dice --save --resume --seconds --position --number --language",
    "replay": "--to --json --game --number",
    "review": "--json --seed --nodes --game --number",
    "analyse": "--to --lines --seconds --nodes --seed --game --number --json",
    "rules": "--evidence --players --rule --language",
    "print": "--paper --ink --handout --url --players --rule --output",
    "board new": "--from --name --output --seed",
    "board check": "--players --rule --trial",
    "board show": "--output",
    "simulate": "--seats --games --rule --seed --rotate --opening --max-tokens --record --jobs "
    "--scheduler --json --position",
    "tournament": "--entrants --games --players --rule --position --seed --opening --max-tokens "
    "--anchor --sprt --records --checkpoint --restart --jobs --scheduler --json",
    "study": "--output --restart --record --jobs --scheduler --json",
    "solve": "--rule --tolerance --checkpoint --games --seed --jobs --json",
    "site": "--games --language --reading --rule --board",
    "backup": "--database --skip-damaged",
    "restore": "--database --skip-damaged",
}

ROUTES = {
    "GET": "status games games/{game}/picture games/{game}/guide games/{game}/workshop findings "
    "tables/{id} tables/{id}/record tables/{id}/chance",
    "POST": "setups bots records tables tables/{id}/join summaries kit rulebook picture qr "
    "workshop/check workshop/open workshop/shuffle workshop/trial "
    "analysis analysis/edit analysis/lines analysis/panels analysis/record analysis/tokens",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_names(name):
    module = import_module(name)
    assert set(NAMES[name].split()) <= set(module.__all__)
    assert all(hasattr(module, public) for public in module.__all__)


@pytest.mark.parametrize("name", CALLS)
def test_the_arguments(name):
    module, _, path = name.partition(":")
    function = import_module(module)
    for word in path.split("."):
        function = getattr(function, word)
    signature = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in signature.parameters.values()]
    assert str(inspect.Signature(bare))[1:-1].replace(",", "") == CALLS[name]


def test_the_attributes_of_a_game_and_a_batch():
    assert set(GAME.split()) <= set(dir(bygones.new_game("pa-ka")))
    assert set(BATCH.split()) <= set(dir(Batch("pa-ka", 1)))


@pytest.mark.parametrize("kind", FIELDS, ids=lambda kind: kind.__name__)
def test_the_fields(kind):
    assert set(FIELDS[kind].split()) <= set(kind.__annotations__)


@pytest.mark.parametrize("game", OPTIONS)
def test_the_options_with_the_default_first(game):
    pinned = dict(pair.split("=") for pair in OPTIONS[game].split())
    for option in find_box(game).options.OPTIONS:
        values = pinned.pop(option.name).split(",")
        assert str(option.default) == values[0]
        assert set(values) <= {str(choice.value) for choice in option.choices}
    assert not pinned


def test_the_commands_and_their_flags():
    def flags(command, name=""):
        own = {flag for one in command.params for flag in one.opts if flag.startswith("--")}
        found = {name: own} if own or not hasattr(command, "commands") else {}
        for word, inner in getattr(command, "commands", {}).items():
            found |= flags(inner, f"{name} {word}".strip())
        return found

    offered = flags(typer.main.get_command(app))
    assert [name for name in FLAGS if not set(FLAGS[name].split()) <= offered[name]] == []


def test_the_routes():
    promised = {f"{method} {path}" for method in ROUTES for path in ROUTES[method].split()}
    assert (service_routes | paper.routes).keys() >= promised
