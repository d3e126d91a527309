"""The peak memory of a whole process in which the expert thinks for some moves."""

import bygones
from benchmarks.measure import peak_megabytes, print_table

PROGRAM = """
import bygones
from benchmarks.playing import decisions
expert, choices = bygones.bot("expert", threads=2), 0
for game in decisions(bygones.new_game({game!r}, {players})):
    choices += len(game.legal_moves()) > 1
    game.play(expert.choose(game))
    if choices == 4:
        break
"""


def row(game):
    programs = [PROGRAM.format(game=game, players=players) for players in (2, 4)]
    for program in programs:
        peak_megabytes("-c", program)  # compiling is not what is measured
    return game, *(f"{peak_megabytes('-c', program):.0f}" for program in programs)


if __name__ == "__main__":
    print_table(["game", "peak MB, 2 players", "4 players"], map(row, bygones.game_ids()))
