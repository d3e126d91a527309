"""How code that serves all games calls one game's own function, at no cost."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, cast

from bygones.core.box import PartName
from bygones.core.box.registry import box_around
from bygones.core.compiling import F, compile_as
from bygones.core.structs import home_of


def operation(part: PartName) -> Callable[[F], F]:
    """Stand for the function of the same name in a game's `part`; see `bygones.core.box.parts`.

    The type of the first argument, the game's rules, picks the game when the caller is compiled.
    The decorated body serves a game that lacks the part.
    """

    def declare(default: F) -> F:
        @cache
        def find(rules_dtype: Any) -> Any:
            box = box_around(home_of(rules_dtype))
            if not box.has(part):
                return default
            return getattr(getattr(box, part), default.__name__)

        @wraps(default)
        def call(rules: Any, *arguments: Any) -> Any:
            return find(rules.dtype)(rules, *arguments)

        return compile_as(cast("F", call), lambda rules, *_: find(rules.dtype))

    return declare
