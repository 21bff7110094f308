"""The log of entries, and how each changes the state."""
