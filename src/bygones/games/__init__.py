"""The games that ship. Each is a folder of the parts that `bygones.core.box.parts` describes."""

from bygones.core.box.registry import register_game

register_game("my-wife-and-i", "bygones.games.my_wife_and_i")
register_game("triple-junction", "bygones.games.triple_junction")
register_game("pa-ka", "bygones.games.pa_ka")
