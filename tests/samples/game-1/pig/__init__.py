"""Pig: roll for as long as you dare.

1. On your turn, roll the die or hold. You must roll at least once.
2. A 1 loses this turn's points and ends the turn. Any other face is added to them.
3. Holding adds this turn's points to your score and ends the turn.
4. The first to score `goal` wins.
"""

from bygones.core.seats import each_for_itself

TITLE = "Pig"
YEAR = 1945
STORY = "Roll for as long as you dare: a 1 loses all that you have not put away."
PLAYERS = (2, 3, 4)
HAS_CHANCE = True

seats = each_for_itself
