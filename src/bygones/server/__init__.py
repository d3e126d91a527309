"""The table in the browser. `docs/api.md` gives the interface and `docs/hosting.md` the running."""
