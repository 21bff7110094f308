"""Exporting a campaign as a vault for Obsidian, and keeping that in step."""
