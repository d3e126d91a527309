"""Studies: the same deals played under several variants of a game, measured, compared and ranked.

| step | modules |
|---|---|
| read the file | `plan`, `variants`, `criteria` |
| turn games into sums | `tally`, `measures`, `totals` |
| decide who plays, and resume | `running`, `race`, `checkpoint` |
| turn sums into answers | `figures`, `ranking`, `effects`, `results` |
| tell them | `findings`, `summary`, `files`, `report`, `charts`, `heat_maps` |
"""
