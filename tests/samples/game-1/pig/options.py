from bygones.core.options import Choice, Mark, Option, Preset
from bygones.core.setup import Setup

OPTIONS = (
    Option(
        "goal",
        "The score that wins",
        rule=4,
        choices=(Choice(100, "the usual game", Mark.STATED), Choice(30, "a short game")),
        numbers=range(1, 1001),
    ),
)


def presets(players: int) -> tuple[Preset, ...]:
    return (
        Preset("usual", "The usual game", "First to 100."),
        Preset("short", "A short game", "First to 30.", {"goal": 30}),
    )


def check(setup: Setup) -> None:
    """Any goal suits any number of players."""
