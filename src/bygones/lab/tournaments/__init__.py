"""Tournaments: any number of bots, rated on the Elo scale.

A *table* is one seating of entrants. It plays one deal once for each rotation of the seats, and is
the unit of every interval and test. A *cycle* is a set of tables at which all entrants sit equally
often. `pairings` makes the tables, `playing` plays them, `ratings` and `sprt` judge them, `result`
is the answer, and `running` and `checkpoint` drive it all.
"""
