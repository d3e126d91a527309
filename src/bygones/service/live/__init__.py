"""Tables in use: their connections, their bots, and the other servers that share them."""
