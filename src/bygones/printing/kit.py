"""A whole kit: a cover with assembly notes, the game's own plates, and the rules."""

from typing import Final, NamedTuple

from bygones.core.drawing.style import provenance
from bygones.core.errors import OptionError, unknown
from bygones.core.rulebook.manuscript import rulebook
from bygones.core.setup import Setup
from bygones.printing.cover import add_cover
from bygones.printing.document import Document
from bygones.printing.plates import add_plate
from bygones.printing.rules import add_rules

PAPERS: Final = {"a4": (210, 297), "letter": (215.9, 279.4)}


class Kit(NamedTuple):
    pdf: bytes
    pages: int
    missing: str
    """The letters of the board's names that the PDF's fonts lack."""
    warning: str
    """What to tell the user about those, if there are any."""


def paper_size(paper: str) -> tuple[float, float]:
    if size := PAPERS.get(paper.strip().lower()):
        return size
    raise OptionError(unknown("paper", paper, PAPERS))


def make_kit(setup: Setup, paper: str = "a4", ink: bool = False) -> Kit:
    """With `ink`, in black and white. Raises `OptionError` for a game that has no kit."""
    size = paper_size(paper)
    part = setup.box.kit
    plates = part.plates(setup)
    own = "Bygones" if setup.named.variant else provenance(custom=bool(setup.custom_board))
    document = Document(setup.named.title, size, ink=ink, provenance=own)
    add_cover(document, setup, plates, part.ASSEMBLY)
    for plate in plates:
        add_plate(document, plate)
    if setup.box.has("rulebook"):
        add_rules(document, rulebook(setup))
    letters = document.letters
    return Kit(bytes(document.output()), document.page, letters.missing, letters.warning)
