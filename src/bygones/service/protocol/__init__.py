"""What clients and the server say to each other. `scripts/page_types.py` makes the page's copy."""
