"""The command line, and what happens to a line typed in it."""
