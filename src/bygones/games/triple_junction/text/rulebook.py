"""What `rulebook.toml` needs to know about a table."""

from bygones.games.triple_junction.options import MEN, Setup


def facts(setup: Setup) -> dict[str, object]:
    return {
        "men": MEN[setup.players],
        "rivals": "your opponent" if setup.players == 2 else "each opponent",
        "quiet_turns": 50 * setup.players,
    }
