"""The games for researchers' tools: `batch`, `pettingzoo` and `openspiel`.

In all three an action is a token's index in a list that is fixed for each game.
"""
