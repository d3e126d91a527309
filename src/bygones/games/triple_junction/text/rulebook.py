"""What `rulebook.toml` needs to know about a table."""

from bygones.games.triple_junction.options import MEN, Setup


def facts(setup: Setup) -> dict[str, object]:
    return {
        "men": MEN[setup.players],
        "quiet_turns": 50 * setup.players,
    }
