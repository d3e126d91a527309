"""What anyone, or one device, is told about a table. Nothing secret is built and then removed."""

import textwrap
import time
from typing import Any

from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.server.storage.changes import Sitter
from bygones.server.tables import proposals
from bygones.server.tables.chance import commitment
from bygones.server.tables.table import Table


def setup_report(setup: Setup) -> dict[str, Any]:
    board = setup.custom_board
    return {
        "game": setup.box.id,
        "players": setup.players,
        "rules": setup.options,
        "board": board and board.to_toml(),
    }


def table_report(table: Table) -> dict[str, Any]:
    setup, facts = table.game.setup, table.facts
    return {
        "id": table.id,
        **setup_report(setup),
        "title": setup.box.lid.TITLE,
        "own_dice": facts.own_dice,
        "hints": facts.hints,
        "secrets": setup.has_secrets,
        "commitment": commitment(facts.seed),
        "created": table.created,
        "updated": table.updated,
        "seats": [
            {
                "title": place.name,
                "colour": place.colour,
                "side": place.side,
                "kind": sitter.kind,
                "name": sitter.name,
                "level": sitter.level,
                "resigned": sitter.resigned,
            }
            for place, sitter in zip(setup.seats, facts.seats, strict=True)
        ],
        "proposal": facts.proposal
        and {
            **facts.proposal.model_dump(include={"kind", "by", "waiting"}),
            "text": proposals.wording(table, facts.proposal),
        },
        "result": table.result,
        "rematch": facts.rematch,
    }


def summary(table: Table, holder: str | None) -> dict[str, Any]:
    return {
        "table": table_report(table),
        "seats": table.held_by(holder),
        "your_turn": holder is not None and table.actor == holder,
        "prompt": table.prompt(table.game.timeline.position()),
        "length": table.game.length,
    }


def chance_report(table: Table) -> dict[str, Any]:
    seed = table.facts.seed
    if not table.over:
        return {"commitment": commitment(seed), "seed": None, "spins": []}
    walker, spins = Game(table.game.setup), []
    for number, (token, origin) in enumerate(zip(table.game.history, table.origins, strict=True)):
        if origin.how == "spun":
            weights = list(zip(walker.legal_moves(), walker.timeline.weights(), strict=True))
            spins.append(
                {"number": number, "branch": origin.branch, "token": token, "weights": weights}
            )
        walker.play(token)
    return {"commitment": commitment(seed), "seed": seed, "spins": spins}


def record(table: Table, holder: str | None) -> str:
    """In a live game with hidden hands, only a device with every seat gets all the tokens."""
    held = table.held_by(holder)
    if table.over or not table.game.setup.has_secrets or len(held) == table.game.players:
        return _tagged(table, table.game.copy()).to_record()
    viewer = held[0] if len(held) == 1 else None
    seen = (story.token_as_seen(was, code, viewer) for was, code, _ in table.game.timeline.steps())
    tokens = textwrap.fill(" ".join(seen), 100, break_on_hyphens=False)
    header = _tagged(table, table.game.copy(0)).to_record()
    return f"{header}\n{{Hidden tokens are left out until the game is over.}}\n{tokens}\n"


def _tagged(table: Table, game: Game) -> Game:
    ours = {"Date": time.strftime("%Y-%m-%d", time.gmtime(table.created))}
    ours |= {f"Seat{n}": _billing(sitter) for n, sitter in enumerate(table.facts.seats, 1)}
    if result := table.result:
        ours["Result"] = result.text
    replaced = {name.lower() for name in (*ours, "Result")}
    game.tags = {k: v for k, v in game.tags.items() if k.lower() not in replaced} | ours
    return game


def _billing(sitter: Sitter) -> str:
    return sitter.name or (f"{sitter.level} bot" if sitter.level else "?")
