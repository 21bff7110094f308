"""A campaign as linked notes for Obsidian."""
