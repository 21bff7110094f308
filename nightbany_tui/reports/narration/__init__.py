"""Entries, rolls and things in words."""
