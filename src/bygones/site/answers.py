"""Answers of the service that are recorded when a site is built, and so need no Python there."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bygones.core.box.registry import find_box, game_ids, variants_of
from bygones.service import MemoryJournal, Request, Runner, Service
from bygones.service.routes import ROUTES
from bygones.site.wishes import Wishes


class Recorded(NamedTuple):
    path: str
    body: dict[str, Any] | None
    """That of a POST."""
    media_type: str
    contents: dict[str, bytes]
    """By language."""


def record(wishes: Wishes) -> list[Recorded]:
    return asyncio.run(_record(wishes))


async def _record(wishes: Wishes) -> list[Recorded]:
    service, found = Service(MemoryJournal(), Runner()), []
    for path, body in _questions(wishes):
        method, sent = ("POST", json.dumps(body).encode()) if body else ("GET", b"")
        answers = {
            code: await service.request(Request(method, f"{path}?language={code}", sent))
            for code in wishes.languages
        }
        if all(answer.status == 200 for answer in answers.values()):
            contents = {code: _as_wished(path, one.body, wishes) for code, one in answers.items()}
            found.append(Recorded(path, body, answers[wishes.languages[0]].media_type, contents))
    await service.close()
    return found


def _questions(wishes: Wishes) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Every GET that names nothing but a game, and the rulebooks that a link leads to first."""
    names = [*wishes.games, *_variants(wishes)]
    has_all = len(wishes.games) == len(game_ids())
    for asked, (_, cost) in ROUTES.items():
        method, route = asked.split()
        # Any other may list games that the site lacks, so it is left to the site's engine.
        if not (has_all or "{game}" in route or not cost):
            continue
        for path in dict.fromkeys(route.replace("{game}", game) for game in names):
            if method == "GET" and "{" not in path:
                yield path, None
    for game in names:
        usual = wishes.usual.get(game, {})
        setup = {"game": game, "rules": usual.get("options", {}), "board": usual.get("board")}
        for players in find_box(game).about.PLAYERS:
            yield "rulebook", setup | {"players": players}


def _as_wished(path: str, content: bytes, wishes: Wishes) -> bytes:
    """The lists of games and of languages have only the site's own, in the order given."""
    if path not in ("games", "languages"):
        return content
    whole = json.loads(content)
    key, wanted = ("id", wishes.games) if path == "games" else ("code", wishes.languages)
    whole[path] = _in_order(whole[path], key, wanted)
    if path == "games":
        whole["variants"] = _in_order(whole["variants"], key, _variants(wishes))
    return json.dumps(whole, ensure_ascii=False).encode()


def _variants(wishes: Wishes) -> list[str]:
    return [one.id for game in wishes.games for one in variants_of(find_box(game))]


def _in_order(entries: list[dict[str, Any]], key: str, wanted: Sequence[str]) -> list[Any]:
    return [entry for name in wanted for entry in entries if entry[key] == name]
