"""What programs may rely on. Add to these lists; never change or remove what they hold."""

import dataclasses
import inspect
from importlib import import_module

import pytest
import typer.main

import bygones
from bygones.adapters.batch import Batch, Step
from bygones.cli.app import app
from bygones.core.box.registry import find_box
from bygones.lab import Estimate, Simulation
from bygones.server.routes import ROUTERS, operations

NAMES = {
    "bygones": "CHANCE BygonesError Event FileError Game IllegalTokenError MalformedTokenError "
    "OptionError Outcome bot game_ids new_game read_record register_game",
    "bygones.lab": "Estimate Simulation run_study simulate simulated_game studied_game",
    "bygones.adapters.batch": "Batch Step",
    "bygones.adapters.observations": "observation sections split",
    "bygones.adapters.openspiel": "register",
    "bygones.adapters.pettingzoo": "env",
}

CALLS = {
    "bygones:new_game": "game players=2 **options",
    "bygones:read_record": "text source=''",
    "bygones:register_game": "game package",
    "bygones:bot": "name * seconds=None nodes=None seed=None threads=1",
    "bygones:Game.play": "self token",
    "bygones:Game.spin": "self rng=None",
    "bygones:Game.copy": "self length=None",
    "bygones:Game.view": "self seat",
    "bygones.lab:simulate": "game seats games=1000 * rules=None seed=None rotate=False opening=0 "
    "max_tokens=100000 jobs=None scheduler=None progress=None",
    "bygones.lab:simulated_game": "game seats number * seed rules=None rotate=False opening=0 "
    "max_tokens=100000",
    "bygones.lab:run_study": "file output * jobs=None scheduler=None restart=False progress=None",
    "bygones.lab:studied_game": "file variant number * skill=False",
    "bygones.adapters.batch:Batch": "game size players=2 * seed=None max_tokens=100000 **options",
    "bygones.adapters.batch:Batch.reset": "self seed=None",
    "bygones.adapters.batch:Batch.step": "self actions",
    "bygones.adapters.observations:observation": "game seat",
    "bygones.adapters.observations:sections": "game",
    "bygones.adapters.observations:split": "game observations",
    "bygones.adapters.openspiel:register": "game",
    "bygones.adapters.pettingzoo:env": "game players=2 * render_mode=None max_tokens=100000 "
    "**options",
}

GAME = (
    "id players rules to_move turn legal_moves chances play spin undo copy history length scores "
    "outcome view events to_record tags"
)
BATCH = "size players tokens observation_size reset step random_actions"
FIELDS = {
    bygones.Outcome: "winners reason",
    bygones.Event: "kind text rule seat",
    Estimate: "value low high",
    Step: "observations masks seats rewards terminated truncated",
    Simulation: "game players rules seats seed rotate opening max_tokens games wins draws cut_off "
    "endings tokens shares",
}

OPTIONS = {
    "my-wife-and-i": "board=market-town,village crossing=diagonal,sideways "
    "aisle_moves=exact,creep setback=own,couple setback_reach=anywhere,road "
    "house_capture=unsafe,always",
    "triple-junction": "board=junction reuse=once-each,once-ever,free bent=no,yes "
    "used_line=idle,barred target=0,100 removal=yes,no diagonals=lines,moves,none flying=yes,no "
    "double=one,each shelter=lines,none blocked=standard,loses,passes",
    "pa-ka": "board=four-corners layouts=ABCD spinners=own,shared extend=together,any "
    "cross_limit=yes,no penalty=spinner,spun,tile after_miss=keep,exchange hands=hidden,open "
    "ending=round,lap rounds=0,1 target=0,100",
}

FLAGS = {
    "": "--version",
    "serve": "--host --port --database --public-url --keep-days --limit --no-browser",
    "play": "--seats --rule --seed --dice --save --resume --seconds",
    "replay": "--to --json",
    "review": "--json",
    "rules": "--evidence --players --rule",
    "print": "--paper --ink --players --rule --output",
    "board new": "--from --name --output --seed",
    "board check": "--players --rule --trial",
    "board show": "--output",
    "simulate": "--seats --games --rule --seed --rotate --opening --max-tokens --record --jobs "
    "--scheduler --json",
    "study": "--output --restart --record --jobs --scheduler --json",
    "solve": "--rule --tolerance --checkpoint --games --seed --jobs --json",
    "backup": "--database",
    "restore": "--database",
}

ROUTES = {
    "GET": "/status /games /games/{game}/picture /games/{game}/guide /games/{game}/workshop /qr "
    "/tables/{table_id} /tables/{table_id}/record /tables/{table_id}/chance /healthz /metrics",
    "POST": "/setups /records /tables /tables/{table_id}/join /summaries /kit /rulebook "
    "/workshop/check /workshop/open /workshop/shuffle /workshop/trial",
    "HEAD": "/healthz",
    "SOCKET": "/tables/{table_id}/socket",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(NAMES[name].split())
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
def test_the_fields_in_their_order(kind):
    fields = getattr(kind, "_fields", None) or [field.name for field in dataclasses.fields(kind)]
    pinned = FIELDS[kind].split()
    assert list(fields[: len(pinned)]) == pinned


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

    pinned = {name: set(words.split()) for name, words in FLAGS.items()}
    assert flags(typer.main.get_command(app)) == pinned


def test_the_routes():
    offered = {
        (method, route.path)
        for router in [*ROUTERS, operations.router]
        for route in router.routes
        for method in getattr(route, "methods", ["SOCKET"])
    }
    assert offered == {(method, path) for method in ROUTES for path in ROUTES[method].split()}
