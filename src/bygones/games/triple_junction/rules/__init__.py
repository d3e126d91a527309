"""The kernel and its helpers: all that decides what is legal and what a token does."""
