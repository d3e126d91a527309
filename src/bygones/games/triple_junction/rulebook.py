"""What `rulebook.toml` needs to know about a table."""

from bygones.core.setup import Setup
from bygones.games.triple_junction.options import MEN


def facts(setup: Setup) -> dict[str, object]:
    return {
        "men": MEN[setup.players],
        "rivals": "your opponent" if setup.players == 2 else "each opponent",
        "quiet_turns": 50 * setup.players,
    }
