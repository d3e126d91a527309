"""The edition that runs wholly in a browser, and the tools that build it."""
