"""Triple Junction: Morris for two to four, in which a line pays only once."""

from bygones.core.seats import each_for_itself
from bygones.core.sentences import say

TITLE = "Triple Junction"
YEAR = 1967
STORY = say(
    "The game inventor Sid Sackson saw this in a toy shop and noted it in his diary. "
    "It is Nine Men's Morris for up to four: line up three men to take one from every rival. "
    "But each line pays you only once, so keep finding new ones."
)
PLAYERS = (2, 3, 4)
HAS_CHANCE = False

seats = each_for_itself
