"""The game to look at and to handle: on screen, in a terminal and on paper."""
