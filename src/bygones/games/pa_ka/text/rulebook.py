"""What `rulebook.toml` needs to know about a table."""

from bygones.core.sentences import paragraph, say
from bygones.games.pa_ka.options import Setup


def facts(setup: Setup) -> dict[str, object]:
    options = setup.options
    layouts = zip(setup.seats, str(options["layouts"]), strict=False)
    finish = [say("The game ends when the tiles run out, or when all are stuck.")]
    if rounds := options["rounds"]:
        finish.append(say("It ends after round {rounds} at the latest.", rounds=rounds))
    if target := options["target"]:
        finish.append(say("It also ends when someone reaches {target}.", target=target))
    return {
        "last": setup.seats[-1].name,
        "choices": paragraph(
            say("{name} has {letter}.", name=seat.name, letter=letter) for seat, letter in layouts
        ),
        "finish": paragraph(finish),
    }
