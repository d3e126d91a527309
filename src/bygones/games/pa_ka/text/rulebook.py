"""What `rulebook.toml` needs to know about a table."""

from bygones.core.sentences import listing
from bygones.games.pa_ka.options import Setup

_PENALTIES = {
    "spinner": "the highest number on that spinner",
    "spun": "the number that you spun",
    "tile": "the value of your highest tile",
}


def facts(setup: Setup) -> dict[str, object]:
    options = setup.options
    layouts = zip(setup.seats, str(options["layouts"]), strict=False)
    limits = [f", after round {options['rounds']}"] if options["rounds"] else []
    limits += [f", when someone reaches {options['target']}"] if options["target"] else []
    return {
        "last": setup.seats[-1].name,
        "layout_words": listing([f"{seat.name} has {letter}" for seat, letter in layouts]),
        "penalty_words": _PENALTIES[str(options["penalty"])],
        "finish": f"The game ends when the tiles run out{''.join(limits)} or when all are stuck.",
    }
