"""Studies: the same deals played under several variants of a game, measured and compared.

`plan` reads the file, `tally` and `measures` turn a game into numbers, `totals` adds them up,
`running` drives it all, and `results`, `findings` and `report` say what came of it.
"""
