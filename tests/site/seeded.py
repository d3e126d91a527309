"""Seeded uses of all that one device can do. This runs natively and in the engine alike."""

import hashlib
import json
import random
from dataclasses import asdict

import bygones
from bygones.bots.hints import hint
from bygones.bots.levels import NAMES, TABLES_FROM_NODES
from bygones.bots.review import review
from bygones.core.box.registry import find_box
from bygones.core.languages import languages
from bygones.core.setup import Setup
from bygones.core.workshop.drafts import shuffled
from bygones.lab.trial import trial
from bygones.service import MemoryJournal, Request, Runner, Service

GAMES = "my-wife-and-i", "triple-junction", "pa-ka"
TABLES = [(name, players) for name in GAMES for players in find_box(name).about.PLAYERS]


def played(game, choose=None, tokens=3000):
    luck = random.Random(1)
    while game.to_move is not None and game.length < tokens:
        if game.to_move == bygones.CHANCE:
            game.spin(luck)
        else:
            game.play(choose(game) if choose else luck.choice(game.legal_moves()))
    return game


def at_a_choice(game):
    """The moment of the second half that had the most moves."""
    moments = map(game.copy, range(game.length // 2, game.length))
    choices = (one for one in moments if one.to_move != bygones.CHANCE)
    return max(choices, key=lambda one: len(one.legal_moves()))


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def variants(name):
    """Each value of each option that can be chosen alone, and a board of a user's own."""
    box = find_box(name)
    for option in box.options.OPTIONS:
        for choice in option.choices:
            for players in box.about.PLAYERS:
                try:
                    game = bygones.new_game(name, players, **{option.name: choice.value})
                except bygones.OptionError:
                    continue
                yield f"{option.name}={choice.value}", game
                break
    if name == "pa-ka":
        yield "own board", bygones.new_game(name, board=shuffled(box, 7))


def games():
    for name in GAMES:
        for variant, game in variants(name):
            played(game, bygones.bot("casual", nodes=50, seed=1).choose, tokens=40)
            yield f"{name}, {variant}", [played(game).history, game.scores, game.position()]
    for name, players in TABLES:
        game = played(bygones.new_game(name, players))
        told = [event.text for number in range(game.length)[-150:] for event in game.events(number)]
        yield f"{name} for {players}", [game.to_record(), told, digest(game._repr_svg_())]


def bots():
    for name, players in TABLES:
        for level in NAMES:
            bot = bygones.bot(level, nodes=300 if name == "pa-ka" else 5000, seed=2)
            game = played(bygones.new_game(name, players), bot.choose, tokens=120)
            yield f"{level} at {name} for {players}", game.history


def advice():
    for name, players in TABLES:
        game = at_a_choice(played(bygones.new_game(name, players), tokens=80))
        lines = bygones.analyse(game, nodes=2000, seed=3)
        yield f"lines of {name} for {players}", [[one.tokens, one.summary] for one in lines]
        if players == 2:
            yield f"hint at {name}", hint(game, seconds=600)[:2]
            yield f"review of {name}", rounded(asdict(review(game, nodes=200)))
            yield f"trial of {name}", asdict(trial(Setup.of(name), games=3, seconds=600))


def four_against_three():
    """An ending that the largest kind of table knows to the end."""
    for seed in range(100):
        game, luck = bygones.new_game("triple-junction"), random.Random(seed)
        while game.to_move is not None:
            men = sorted(int(side).bit_count() for side in game.timeline.state["men"][0, :2])
            if game.length > 30 and men == [3, 4]:
                return game
            game.play(luck.choice(game.legal_moves()))
    raise AssertionError("no game came to that")


def endgame():
    lines = bygones.analyse(four_against_three(), nodes=TABLES_FROM_NODES, seed=4)
    assert all(line.proved for line in lines)
    yield "endgame", [[line.tokens, line.summary] for line in lines]


def rounded(value):
    """Two C libraries may differ in a logarithm's last bit."""
    return json.loads(json.dumps(value, default=str), parse_float=lambda x: round(float(x), 6))


async def ask(service, route, body=b""):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    answer = await service.request(Request(*route.split(), body))
    assert answer.status < 300, answer.body
    return answer.body.decode()


async def first_moves():
    """A person's move and a bot's at a table of each game, as the page asks for them."""
    service = Service(MemoryJournal(), Runner())
    await ask(service, "GET games")
    for name in GAMES:
        seats = [{"kind": "here"}, {"kind": "bot", "level": "casual"}]
        ticket = json.loads(await ask(service, "POST tables", {"game": name, "seats": seats}))
        table = service.connect(f"tables/{ticket['id']}/socket")
        await table.hear(json.dumps({"type": "hello", "secret": ticket["secret"]}))
        for _ in range(4):
            while (state := json.loads(await table.next_message()))["type"] != "state" or not (
                state["turn"]
            ):
                assert state["type"] != "error", state
            move = {"number": state["length"], "type": "spin"}
            if not state["turn"]["spin"]:
                move |= {"type": "move", "token": state["turn"]["gestures"][0]["token"]}
            await table.hear(json.dumps(move))
        table.close()
    await service.close()


async def pages():
    service, found = Service(MemoryJournal(), Runner()), {}
    for name in GAMES:
        setup = {"game": name}
        for route, body in [
            (f"GET games/{name}/picture", b""),
            (f"GET games/{name}/guide", b""),
            (f"GET games/{name}/workshop", b""),
            *((f"POST {path}", setup) for path in ("setups", "bots", "rulebook", "analysis/edit")),
        ]:
            found[f"{route} {name}"] = digest(await ask(service, route, body))
        for code in languages():
            found[f"{name} in {code}"] = digest(
                await ask(service, f"POST rulebook?language={code}", setup | {"players": 4})
            )
    found["findings"] = digest(await ask(service, "GET findings"))
    game = played(bygones.new_game("triple-junction"), tokens=20)
    game.tags["Event"] = "Soirée à côté du café, déjà très fêtée"
    found["record"] = await ask(service, "POST records", game.to_record().encode("cp1252"))
    await service.close()
    return found


def results():
    return {name: value for part in (games, bots, advice, endgame) for name, value in part()}
