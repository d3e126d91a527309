"""How every command's `--help` looks."""

from typing import Any

from typer.core import TyperCommand, TyperOption

_WORDS = {"int": "N", "float": "NUMBER"}


class Command(TyperCommand):
    """Its help leaves out types and bounds. The error for a number past a bound names it."""

    def get_short_help_str(self, limit: int = 0) -> str:
        """The whole first paragraph, which Typer would cut off."""
        return (self.help or "").partition("\n\n")[0]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        parameters: list[Any] = self.params
        for one in parameters:  # the program ends after its help, so no check is lost
            word = _WORDS.get(one.bare_type(), "TEXT") if isinstance(one, TyperOption) else ""
            one.min, one.max, one.display_type = None, None, lambda ctx, word=word: word
        super().format_help(ctx, formatter)
