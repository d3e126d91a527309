"""What a viewer knows, which in this game is everything."""

from bygones.core.events import View


class JunctionView(View):
    """Lists are by seat. Points go by name, in reading order."""

    men: list[list[str]]
    """The points that each seat's men stand on."""
    hands: list[int]
    """How many men each seat has yet to place."""
    playing: list[bool]
    """Whether each seat is still in."""
    used: list[list[list[str]]]
    """The lines that each seat has used, each as in `geometry.LINES`; none with `reuse=free`."""
    victim: int | None
    """The seat that is about to lose a man, while the seat to move has one to remove."""
    last: list[str]
    """The point of the latest placement, or the start and end of the latest slide or flight."""
    turns_left: int
    """How many more turns without a placement or a fresh line would end the game (rule 11)."""
