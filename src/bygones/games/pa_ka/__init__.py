"""PA-KA, The Numbers Game: lay rows of number tiles to the length that you spin."""

from bygones.core.seats import each_for_itself
from bygones.core.sentences import say

TITLE = "PA-KA"
YEAR = 1966
STORY = say(
    "Sid Sackson's diary describes this game of number tiles; we have not seen how it ends. "
    "Choose a spinner, then match your tiles to your layout in a row of the length that you spun. "
    "Long rows score well, and a miss costs you."
)
PLAYERS = (2, 3, 4)
HAS_CHANCE = True

seats = each_for_itself
