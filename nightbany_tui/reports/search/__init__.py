"""Searching the journal."""
