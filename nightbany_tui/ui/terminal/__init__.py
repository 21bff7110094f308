"""Reading keys from the terminal, and ending cleanly with it."""
