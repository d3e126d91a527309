"""What is checked as a game loads, so that a slip of its author's never passes for a choice."""

from difflib import get_close_matches
from typing import Any, get_args, get_type_hints

from typing_extensions import get_protocol_members

from bygones.core.box import parts
from bygones.core.errors import OptionError


def check_part(game: str, part: str, module: Any) -> None:
    members = get_protocol_members(getattr(parts, f"{part.title()}Part"))
    for name in sorted(members - set(vars(module))):
        close = get_close_matches(name, set(vars(module)) - members, n=1, cutoff=0.8)
        guess = f" (it has {close[0]})" if close else ""
        raise OptionError(f"the game {game} cannot load: {module.__name__} lacks {name}{guess}")
    if part == "options":
        _check_option_types(game, module)


def _check_option_types(game: str, module: Any) -> None:
    """The type check trusts `Options`, so it must say what `OPTIONS` says."""
    typed = {name: set(get_args(hint)) for name, hint in get_type_hints(module.Options).items()}
    for option in module.OPTIONS:
        free = option.name == "board" or option.numbers or option.reader
        values = set() if free else {choice.value for choice in option.choices}
        if typed.pop(option.name, None) != values:
            raise OptionError(f"the game {game} cannot load: Options is wrong about {option.name}")
    if typed:
        raise OptionError(f"the game {game} cannot load: OPTIONS lacks {', '.join(typed)}")
