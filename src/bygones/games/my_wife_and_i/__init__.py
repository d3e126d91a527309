"""My Wife and I: two couples race round a town."""

from bygones.core.seats import Seat, each_for_itself
from bygones.core.sentences import say

TITLE = "My Wife and I"
YEAR = 1918
STORY = say(
    "An Indiana newspaper printed this race on Christmas Eve, for readers to mount on cardboard. "
    "Two couples hurry round town, shopping as they go and sending each other back to the start. "
    "Neither husband nor wife may leave the Custom House alone."
)
PLAYERS = (2, 4)
HAS_CHANCE = True


def seats(players: int) -> tuple[Seat, ...]:
    couples = each_for_itself(2)
    if players == len(couples):
        return couples
    names = say("Red's husband"), say("Blue's husband"), say("Red's wife"), say("Blue's wife")
    return tuple(
        couple._replace(name=name) for couple, name in zip(couples * 2, names, strict=True)
    )
