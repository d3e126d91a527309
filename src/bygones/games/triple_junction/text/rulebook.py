"""What `rulebook.toml` needs to know about a table."""

from bygones.games.triple_junction.options import MEN, USUAL_TARGET, Setup


def facts(setup: Setup) -> dict[str, object]:
    return {
        "men": MEN[setup.players],
        "rivals": "your opponent" if setup.players == 2 else "each opponent",
        "example_target": setup.options["target"] or USUAL_TARGET[setup.players],
        "quiet_turns": 50 * setup.players,
    }
