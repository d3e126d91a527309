"""The games for researchers' tools: `batch`, `gymnasium`, `pettingzoo` and `openspiel`.

In all of them an action is a token's index in a list that is fixed for each game.
"""
